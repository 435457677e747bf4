package io.github.fastfields.it.agent.programs;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Another agent. Listed after fastfields, it sees each class as the JVM will get it. */
public final class Spy implements ClassFileTransformer {
  static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
  static final Set<String> REWRITTEN = ConcurrentHashMap.newKeySet();
  static Instrumentation instrumentation;

  /** The flag that starts a class on the class path as an agent. */
  public static String flagFor(Class<?> agent, Path folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Path jar = folder.resolve(agent.getSimpleName() + ".jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar;
  }

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
    given.addTransformer(new Spy(), true);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader != null && name != null) {
      SEEN.add(name);
      if (new String(bytes, StandardCharsets.ISO_8859_1).contains("$$FastFields$")) {
        REWRITTEN.add(name.replace('/', '.'));
      }
    }
    return null;
  }
}
