package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import com.google.protobuf.Field;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.SourceContext;
import com.google.protobuf.Syntax;
import com.google.protobuf.Type;
import io.github.fastfields.bench.Row;
import java.lang.reflect.Method;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Writes and parses a lite message, whose fields are reached by offsets from a table. The lite
 * runtime has no path without Unsafe.
 */
@State(Scope.Thread)
public class ProtobufLite {
  private Type message;

  @Setup
  public void build() throws ReflectiveOperationException, InvalidProtocolBufferException {
    Type.Builder table =
        Type.newBuilder()
            .setName("warehouse.Shipment")
            .setSyntax(Syntax.SYNTAX_PROTO3)
            .setSourceContext(SourceContext.newBuilder().setFileName("warehouse.proto"));
    for (int number = 1; number <= 8; number++) {
      table.addFields(
          Field.newBuilder()
              .setName("column_" + number)
              .setNumber(number)
              .setKindValue(number)
              .setPacked(number > 4));
    }
    message = table.build();
    Method probe =
        Class.forName("com.google.protobuf.UnsafeUtil")
            .getDeclaredMethod("hasUnsafeArrayOperations");
    probe.setAccessible(true);
    checkState((boolean) probe.invoke(null), "protobuf turned Unsafe off");
    checkState(roundTrip().equals(message), "the round trip changed the message");
  }

  @Benchmark
  @Row(
      value = "protobuf-javalite 3.25.5, round trip",
      sites = {"com.google.protobuf.MessageSchema", "com.google.protobuf.UnsafeUtil$"},
      columns = {JDK25_C2, JDK25_C1},
      warmup = 4)
  public Type roundTrip() throws InvalidProtocolBufferException {
    return Type.parseFrom(message.toByteArray());
  }
}
