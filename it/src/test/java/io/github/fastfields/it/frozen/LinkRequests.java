package io.github.fastfields.it.frozen;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a rewritten jar asks of the runtime. */
final class LinkRequests {
  private static final String LINKER = "io/github/fastfields/runtime/Linker";

  private LinkRequests() {}

  /** The name of each plain request, and the name and descriptor of each call site. */
  static Set<String> in(Path jar) throws IOException {
    Set<String> requests = new TreeSet<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassNode type = new ClassNode();
          new ClassReader(zip.getInputStream(entry)).accept(type, 0);
          type.methods.forEach(method -> collect(method, requests));
        }
      }
    }
    return requests;
  }

  private static void collect(MethodNode method, Set<String> requests) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof InvokeDynamicInsnNode site && site.bsm.getOwner().equals(LINKER)) {
        requests.add(site.name + site.desc);
      } else if (instruction instanceof MethodInsnNode call && call.owner.equals(LINKER)) {
        // The last three arguments are the name, a null type and the message.
        requests.add((String) ((LdcInsnNode) call.getPrevious().getPrevious().getPrevious()).cst);
      }
    }
  }
}
