package io.github.fastfields.agent.transform;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.agent.host.ClassLoaders;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Resolves the JDK classes that a companion names, while its loader is defining classes anyway. The
 * JVM would otherwise ask that loader when a site first runs, under whatever locks the program then
 * holds. It takes a class of the same protection domain, since JDK 17 locks the loader once for
 * each.
 */
final class JdkNames {
  private static final int TEXT = 1;

  /** Keyed by the domain's identity and the class's name. */
  private final PerLoader<Boolean> resolved = new PerLoader<>();

  void resolve(
      ClassLoader loader, @Nullable ProtectionDomain domain, String companion, byte[] bytes)
      throws Throwable {
    List<String> names = new ArrayList<>();
    for (String name : namesIn(bytes)) {
      if (resolved.get(loader, System.identityHashCode(domain) + name) == null
          && isBootClass(name)) {
        names.add(name);
      }
    }
    if (names.isEmpty()) {
      return;
    }
    String resolver = companion + "$names";
    Class<?> defined =
        ClassLoaders.define(
            loader, resolver.replace('/', '.'), resolverOf(resolver, names), domain);
    try {
      Class.forName(defined.getName(), true, loader);
    } catch (NoClassDefFoundError hidden) {
      // A loader may hide sun.misc. The original code could not use it then either.
    }
    for (String name : names) {
      resolved.put(loader, System.identityHashCode(domain) + name, true);
    }
  }

  /** Class names, alone or in descriptors. Sorted, so that those in {@code java} come first. */
  private static Set<String> namesIn(byte[] bytes) {
    AnyVersionReader reader = new AnyVersionReader(bytes);
    Set<String> names = new TreeSet<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at != 0 && bytes[at - 1] == TEXT) {
        String text =
            new String(bytes, at + 2, reader.readUnsignedShort(at), StandardCharsets.UTF_8);
        for (String part : text.split(";", -1)) {
          int start = part.contains("java/") ? part.indexOf("java/") : part.indexOf("sun/");
          if (start >= 0) {
            names.add(part.substring(start));
          }
        }
      }
    }
    return names;
  }

  private static boolean isBootClass(String name) {
    try {
      Class<?> type = Class.forName(name.replace('/', '.'), false, null);
      return Modifier.isPublic(type.getModifiers())
          && type.getModule().isExported(type.getPackageName());
    } catch (ClassNotFoundException other) {
      return false;
    }
  }

  private static byte[] resolverOf(String name, List<String> names) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_FINAL | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    for (String each : names) {
      code.visitLdcInsn(Type.getObjectType(each));
      code.visitInsn(POP);
    }
    code.visitInsn(RETURN);
    code.visitMaxs(1, 0);
    return writer.toByteArray();
  }
}
