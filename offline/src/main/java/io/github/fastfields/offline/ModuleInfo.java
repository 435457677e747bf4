package io.github.fastfields.offline;

import static org.objectweb.asm.Opcodes.ACC_OPEN;
import static org.objectweb.asm.Opcodes.ACC_STATIC_PHASE;

import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.model.Failure;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.ModuleNode;
import org.objectweb.asm.tree.ModuleOpenNode;

/** Lets a rewritten module call the runtime, and the runtime reach the module's private fields. */
final class ModuleInfo {
  private ModuleInfo() {}

  /** Edits every version of the descriptor, if the container's own classes are linked. */
  static void requireRuntime(Container container, ContainerResult found) throws IOException {
    if (found.ownRequirements().runtime) {
      edit(container, found);
    }
  }

  /** The same, whatever its classes need. */
  static void edit(Container container, ContainerResult found) throws IOException {
    editAll(container, found, node -> edit(node.module, container));
  }

  /** The JVM refuses to start if a module no longer has the hash that another one recorded. */
  static void dropHashes(Container container, ContainerResult found) throws IOException {
    editAll(
        container,
        found,
        node -> {
          if (node.attrs != null) {
            node.attrs.removeIf(attribute -> attribute.type.equals("ModuleHashes"));
          }
        });
  }

  private static void editAll(Container container, ContainerResult found, Consumer<ClassNode> edit)
      throws IOException {
    for (String name : container.names()) {
      if (EntryNames.isModuleInfo(name)) {
        Region edited = found.changes().contents().get(name);
        byte[] bytes = edited == null ? container.read(name) : edited.bytes();
        try {
          ClassReader reader = new AnyVersionReader(bytes);
          ClassNode node = new ClassNode();
          reader.accept(node, 0);
          byte[] before = toBytes(node, reader);
          edit.accept(node);
          byte[] after = toBytes(node, reader);
          if (!Arrays.equals(before, after)) {
            found.changes().put(container, name, after);
          }
        } catch (RuntimeException malformed) {
          String cause = "The module descriptor is malformed (" + malformed + ").";
          String remedy = "Rebuild the jar, or use it on the class path.";
          found.add(new Failure(container.origin(), "module-info", cause, remedy));
        }
      }
    }
  }

  private static void edit(ModuleNode module, Container container) {
    if (module.packages == null) {
      // Listed, they keep the JVM from counting a runtime inside the jar as part of this module.
      module.packages = new ArrayList<>(packagesOf(container, false));
    }
    // A module that has shaded the runtime in needs no other.
    if (module.packages.contains(RuntimeJar.MODULE.replace('.', '/'))) {
      return;
    }
    var required =
        orNone(module.requires).stream().filter(each -> each.module.equals(RuntimeJar.MODULE));
    required
        .findAny()
        .ifPresentOrElse(
            runtime -> runtime.access &= ~ACC_STATIC_PHASE,
            () -> module.visitRequire(RuntimeJar.MODULE, 0, null));
    if ((module.access & ACC_OPEN) == 0) {
      Set<String> closed = packagesOf(container, true);
      closed.retainAll(module.packages);
      for (ModuleOpenNode open : orNone(module.opens)) {
        if (closed.remove(open.packaze)
            && !orNone(open.modules).isEmpty()
            && !open.modules.contains(RuntimeJar.MODULE)) {
          open.modules.add(RuntimeJar.MODULE);
        }
      }
      closed.forEach(name -> module.visitOpen(name, 0, RuntimeJar.MODULE));
    }
  }

  private static Set<String> packagesOf(Container container, boolean classesOnly) {
    Set<String> packages = new TreeSet<>();
    for (String name : container.names()) {
      String folder = EntryNames.folderOf(ClassRoots.withoutRoot(name));
      if (!folder.isEmpty() && (!classesOnly || EntryNames.isClass(name))) {
        packages.add(folder.substring(0, folder.length() - 1));
      }
    }
    packages.removeIf(folder -> !isPackage(folder));
    return packages;
  }

  /** A folder such as {@code native/linux} is none, and may be in any number of modules. */
  private static boolean isPackage(String folder) {
    try {
      ModuleDescriptor.newModule("any").packages(Set.of(folder.replace('/', '.')));
      return !folder.contains(".");
    } catch (IllegalArgumentException notAName) {
      return false;
    }
  }

  private static <T> List<T> orNone(@Nullable List<T> list) {
    return Objects.requireNonNullElse(list, List.of());
  }

  /** Keeps the constant pool, since ASM copies attributes such as ModuleTarget as plain bytes. */
  private static byte[] toBytes(ClassNode node, ClassReader original) {
    ClassWriter writer = new ClassWriter(original, 0);
    node.accept(writer);
    return writer.toByteArray();
  }
}
