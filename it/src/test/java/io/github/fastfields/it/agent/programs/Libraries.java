package io.github.fastfields.it.agent.programs;

import akka.actor.AbstractActor;
import akka.actor.ActorSystem;
import akka.actor.Props;
import akka.pattern.Patterns;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.util.concurrent.SettableFuture;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.StringValue;
import com.lmax.disruptor.RingBuffer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.internal.PlatformDependent;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import net.jpountz.lz4.LZ4Factory;
import org.jctools.maps.NonBlockingHashMap;
import org.jctools.queues.MpscArrayQueue;
import org.objenesis.strategy.StdInstantiatorStrategy;
import scala.runtime.LazyVals;

/** A short use of each real library, often enough for its sites to get hot. */
public final class Libraries {
  private static final int ROUNDS = 2000;
  private static final byte[] TEXT = "fast fields, ".repeat(200).getBytes(StandardCharsets.UTF_8);

  private Libraries() {}

  /** Each in a class of its own, so that it links only its own library. */
  public interface Use {
    Object run() throws Exception;
  }

  public static void main(String[] args) throws Exception {
    Class<?> use = Class.forName(Libraries.class.getName() + "$Of" + args[0]);
    System.out.println(((Use) use.getDeclaredConstructor().newInstance()).run());
  }

  static final class OfJcTools implements Use {
    @Override
    public Object run() {
      Queue<Integer> queue = new MpscArrayQueue<>(16);
      NonBlockingHashMap<Integer, Integer> map = new NonBlockingHashMap<>();
      for (int i = 0; i < ROUNDS; i++) {
        queue.add(i);
        map.put(queue.remove(), i * 3);
      }
      return List.of(map.size(), map.hashCode());
    }
  }

  static final class OfDisruptor implements Use {
    @Override
    public Object run() {
      RingBuffer<long[]> ring = RingBuffer.createMultiProducer(() -> new long[1], 64);
      for (int i = 0; i < ROUNDS; i++) {
        long sequence = ring.next();
        ring.get(sequence)[0] += i;
        ring.publish(sequence);
      }
      return List.of(ring.getCursor(), ring.get(5)[0]);
    }
  }

  static final class OfGuava implements Use {
    @Override
    public Object run() throws Exception {
      long sum = 0;
      for (int i = 0; i < ROUNDS; i++) {
        SettableFuture<Long> future = SettableFuture.create();
        future.set(Hashing.farmHashFingerprint64().hashBytes(TEXT, i % 9, 100).asLong());
        sum += future.get();
      }
      var comparator = UnsignedBytes.lexicographicalComparator();
      return List.of(sum, comparator, comparator.compare(TEXT, Arrays.copyOf(TEXT, 99)));
    }
  }

  static final class OfCaffeine implements Use {
    @Override
    public Object run() {
      Cache<Integer, Integer> cache =
          Caffeine.newBuilder().maximumSize(100).executor(Runnable::run).build();
      long sum = 0;
      for (int i = 0; i < ROUNDS; i++) {
        sum += cache.get(i % 150, key -> key * 2);
      }
      cache.cleanUp();
      return List.of(sum, cache.estimatedSize());
    }
  }

  static final class OfAkka implements Use {
    public static final class Doubler extends AbstractActor {
      @Override
      public Receive createReceive() {
        return receiveBuilder().match(Integer.class, n -> getSender().tell(n * 2, self())).build();
      }
    }

    @Override
    public Object run() throws Exception {
      System.setProperty("akka.loglevel", "OFF");
      ActorSystem system = ActorSystem.create("test");
      try {
        var actor = system.actorOf(Props.create(Doubler.class));
        long sum = 0;
        for (int i = 0; i < 200; i++) {
          sum += (int) Patterns.ask(actor, i, Duration.ofMinutes(1)).toCompletableFuture().get();
        }
        return sum;
      } finally {
        var unused = system.terminate();
      }
    }
  }

  /** Makes the calls that the Scala 3 compiler emits for a lazy val. */
  static final class OfScala implements Use {
    volatile Object value;

    @Override
    public Object run() throws Exception {
      long offset = LazyVals.getOffsetStatic(OfScala.class.getDeclaredField("value"));
      int swaps = 0;
      for (int i = 0; i < ROUNDS; i++) {
        swaps += LazyVals.objCAS(this, offset, i % 2 == 0 ? value : this, i) ? 1 : 0;
      }
      return List.of(swaps, value);
    }
  }

  static final class OfProtobuf implements Use {
    @Override
    public Object run() throws Exception {
      ByteBuffer direct = ByteBuffer.allocateDirect(4096);
      CodedOutputStream out = null;
      long sum = 0;
      for (int i = 0; i < ROUNDS; i++) {
        out = CodedOutputStream.newInstance(direct.clear());
        StringValue.of("größe " + i).writeTo(out);
        out.flush();
        byte[] bytes = StringValue.parseFrom(direct.flip()).toByteArray();
        sum += StringValue.parseFrom(bytes).getValue().hashCode();
      }
      return List.of(sum, out.getClass().getSimpleName());
    }
  }

  static final class OfKryo implements Use {
    static final class Sample {
      final long id;
      double[] values = {1.5, -0.0};
      boolean[] flags = {true, false};
      String name = "sample";

      Sample(long id) {
        this.id = id;
      }
    }

    @Override
    public Object run() {
      Kryo kryo = new Kryo();
      kryo.setRegistrationRequired(false);
      kryo.setInstantiatorStrategy(new StdInstantiatorStrategy());
      Sample copy = new Sample(0);
      for (int i = 0; i < ROUNDS; i++) {
        UnsafeOutput out = new UnsafeOutput(256);
        kryo.writeObject(out, new Sample(copy.id + i));
        copy = kryo.readObject(new UnsafeInput(out.toBytes()), Sample.class);
      }
      return List.of(copy.id, Arrays.toString(copy.values), Arrays.toString(copy.flags), copy.name);
    }
  }

  static final class OfLz4 implements Use {
    @Override
    public Object run() {
      LZ4Factory lz4 = LZ4Factory.unsafeInstance();
      byte[] packed = lz4.fastCompressor().compress(TEXT);
      byte[] unpacked = lz4.safeDecompressor().decompress(packed, TEXT.length);
      return List.of(lz4, Arrays.hashCode(packed), Arrays.equals(unpacked, TEXT));
    }
  }

  static final class OfNetty implements Use {
    @Override
    public Object run() {
      long sum = 0;
      for (int i = 0; i < ROUNDS; i++) {
        PooledByteBufAllocator pool = PooledByteBufAllocator.DEFAULT;
        ByteBuf buffer = i % 2 == 0 ? pool.directBuffer() : pool.heapBuffer();
        buffer.writeByte(i).writeLong(i * 31L).writeBytes(TEXT).writeZero(9);
        sum += buffer.readByte() + buffer.readLong() + buffer.readInt() + buffer.readShort();
        buffer.release();
      }
      return List.of(sum, PlatformDependent.hasUnsafe());
    }
  }
}
