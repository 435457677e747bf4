package io.github.fastfields.agent.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fastfields.runtime.abi.Requests;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.function.Function;

/**
 * The one class that the agent defines in {@code java.lang}, where every loader can see it. It
 * leads from rewritten classes and from the patched Unsafe into the agent's private loader.
 */
public final class Bridge {
  public static final String NAME = Requests.BRIDGE;

  private Bridge() {}

  /** Needs {@code java.lang} to be open to the agent. */
  public static void define(Function<Object[], Object> linker)
      throws IOException, ReflectiveOperationException {
    String template = Bridge.class.getName().replace('.', '/') + "Template";
    String code;
    try (InputStream in = Bridge.class.getClassLoader().getResourceAsStream(template + ".class")) {
      code = new String(Objects.requireNonNull(in, template).readAllBytes(), ISO_8859_1);
    }
    // One constant holds the name, after its length. ASM would take 15 ms to load.
    code = code.replace((char) template.length() + template, (char) NAME.length() + NAME);
    Method connect =
        MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
            .defineClass(code.getBytes(ISO_8859_1))
            .getDeclaredMethod("connect", Function.class);
    connect.setAccessible(true);
    connect.invoke(null, linker);
  }
}
