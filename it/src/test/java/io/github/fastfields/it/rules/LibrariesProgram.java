package io.github.fastfields.it.rules;

import akka.actor.ActorSystem;
import com.esotericsoftware.kryo.KryoException;
import com.google.common.hash.Hashing;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jctools.maps.ConcurrentAutoTable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import scala.collection.concurrent.TrieMap;

/** Runs the library code that has sites of the rules which make code faster. */
public final class LibrariesProgram {
  private LibrariesProgram() {}

  public static void main(String[] arguments) throws Exception {
    reactor();
    jcTools();

    TrieMap<String, Integer> map = new TrieMap<>();
    map.put("a", 1);
    var snapshot = map.snapshot();
    var readOnly = map.readOnlySnapshot();
    map.put("b", 2);
    System.out.println("scala " + map.size() + " " + snapshot.size() + " " + readOnly.size());

    ActorSystem system = ActorSystem.create();
    system.terminate();
    system.getWhenTerminated().toCompletableFuture().get();
    System.out.println("akka terminated");

    for (long key = 1; key <= 2; key++) {
      System.out.println("guava " + Hashing.sipHash24(0, 1).equals(Hashing.sipHash24(0, key)));
    }

    KryoException failure = new KryoException("failed");
    failure.addTrace("field");
    System.out.println("kryo " + failure.getMessage());
  }

  private static void reactor() {
    List<Integer> seen = new ArrayList<>();
    BaseSubscriber<Integer> subscriber =
        new BaseSubscriber<>() {
          @Override
          protected void hookOnNext(Integer value) {
            seen.add(value);
          }
        };
    Flux.range(1, 3).subscribe(subscriber);
    subscriber.cancel();
    System.out.println("reactor " + seen + " " + subscriber.isDisposed());
  }

  /** A table swaps its array only under contention, so this calls the swap itself. */
  private static void jcTools() throws Exception {
    Class<?> cat = Class.forName(ConcurrentAutoTable.class.getName() + "$CAT");
    var swap = ConcurrentAutoTable.class.getDeclaredMethod("CAS_cat", cat, cat);
    swap.setAccessible(true);
    Field field = ConcurrentAutoTable.class.getDeclaredField("_cat");
    field.setAccessible(true);
    Object table = new ConcurrentAutoTable();
    Object current = field.get(table);
    System.out.println(
        "jctools " + swap.invoke(table, null, null) + " " + swap.invoke(table, current, current));
  }
}
