package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Writes and reads two objects through Kryo's field serializer, which keeps an offset a field. */
@State(Scope.Thread)
public class KryoFields {
  private final Kryo kryo = new Kryo();
  private final Output output = new Output(256);
  private final Input input = new Input();
  private final Parcel parcel = new Parcel();

  @Setup
  public void register() {
    kryo.register(Parcel.class);
    kryo.register(Address.class);
    parcel.fill();
    boolean wanted = !"false".equals(System.getProperty("kryo.unsafe"));
    for (var field : ((FieldSerializer<?>) kryo.getSerializer(Parcel.class)).getFields()) {
      boolean unsafe = field.getClass().getName().contains("UnsafeField");
      checkState(unsafe == wanted, "Kryo chose %s", field.getClass());
    }
    checkState(roundTrip().values().equals(parcel.values()), "the round trip changed the object");
  }

  @Benchmark
  @Row(
      value = "Kryo 5.6.2, field serializer round trip",
      sites = "com.esotericsoftware.kryo.serializers.UnsafeField",
      columns = {JDK25_C2, JDK25_C1},
      warmup = 3,
      beside = @Beside(value = "its reflection path", flags = "-Dkryo.unsafe=false"))
  public Parcel roundTrip() {
    output.reset();
    kryo.writeObject(output, parcel);
    input.setBuffer(output.getBuffer(), 0, output.position());
    return kryo.readObject(input, Parcel.class);
  }

  /** Private fields of several types. */
  public static final class Parcel {
    private long id;
    private int items;
    private double weight;
    private boolean insured;
    private String carrier = "";
    private final Address destination = new Address();

    void fill() {
      id = 4_000_000_123L;
      items = 12;
      weight = 7.25;
      insured = true;
      carrier = "overnight";
      destination.city = "Trondheim";
      destination.postcode = 7010;
    }

    List<Object> values() {
      return List.of(id, items, weight, insured, carrier, destination.city, destination.postcode);
    }
  }

  /** A second class, so that Kryo's sites meet more than one. */
  public static final class Address {
    private String city = "";
    private int postcode;
  }
}
