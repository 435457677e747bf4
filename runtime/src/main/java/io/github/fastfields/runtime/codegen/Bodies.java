package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.backend.RealUnsafe;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.place.Body;
import io.github.fastfields.runtime.place.Form;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Generates each {@link Body} once, from the same code that a hot site gets. */
public final class Bodies {
  private static final String BODY = Body.class.getName().replace('.', '/');
  private static final Map<String, Body> ACCESSES = new ConcurrentHashMap<>();
  private static final @Nullable Body[] ORIGINALS = new Body[2 * Operation.all().size()];

  private Bodies() {}

  /** The body of a route. A last resort on Unsafe has that of the call which is admitted. */
  public static Body of(Route route) {
    Body known = route.body;
    if (known == null) {
      known = find(route);
      route.body = known;
    }
    return known;
  }

  private static Body find(Route route) {
    if (route.call != null) {
      return of(route.call);
    }
    Headroom.require();
    if (route.form == Form.COMPOSED) {
      return new ComposedBody(route);
    }
    Object where = route.place.kind == Place.Kind.ARRAY ? route.place.subject : route.place.kind;
    String key = route.form + " " + where + " " + route.stored + " " + route.operation;
    Body body = ACCESSES.get(key);
    if (body == null) {
      body = generate(route.operation, route, null);
      ACCESSES.put(key, body);
    }
    return body;
  }

  /** The body of a call of Unsafe. It takes the call's receiver as its handle. */
  public static Body of(OriginalCall call) {
    int slot = 2 * call.operation().index() + (call.isInternal() ? 1 : 0);
    Body body = ORIGINALS[slot];
    if (body == null) {
      Headroom.require();
      body = generate(call.operation(), null, call);
      ORIGINALS[slot] = body;
    }
    return body;
  }

  private static Body generate(
      Operation operation, @Nullable Route route, @Nullable OriginalCall call) {
    HiddenClass generated =
        new HiddenClass(
            Bodies.class.getPackageName().replace('.', '/') + "/Body$" + operation.name(), BODY);
    CallShape shape = operation.shape();
    String descriptor =
        shape
            .descriptor()
            .replace(Unsafe.class.descriptorString(), "")
            .replace(")", "Ljava/lang/Object;)");
    MethodCode code = generated.method(Modifier.PUBLIC, ShapeCode.methodName(shape), descriptor);
    int handle = ShapeCode.slotOf(shape, shape.parameters().length());
    if (call != null) {
      OriginalCode.write(code.local(ALOAD, handle).type(CHECKCAST, call.owner()), call);
    } else if (route != null) {
      new AccessCode(generated, code, route, true).writeWithHandleIn(handle);
    }
    try {
      Class<?> defined = generated.define(MethodHandles.lookup()).lookupClass();
      // A reflective constructor call would spin method handles, which costs milliseconds.
      return (Body) RealUnsafe.INSTANCE.allocateInstance(defined);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot generate code for " + operation, e);
    }
  }
}
