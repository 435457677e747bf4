package io.github.fastfields.it.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.oracle.Player.Request;
import io.github.fastfields.it.stress.rewritten.Fences;
import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads the code that fastfields generates for each access on each kind of place. A processor that
 * keeps stores in order would run a weaker access mode without any test noticing.
 */
class AccessModesIT {
  private static final Scenario SCENARIO = EveryAccess.scenario();
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final Map<String, String> MODES =
      Map.of(
          "get[A-Z][a-z]+", "get",
          "put[A-Z][a-z]+", "set",
          "get[A-Z][a-z]+Volatile", "getVolatile",
          "put[A-Z][a-z]+Volatile", "setVolatile",
          "putOrdered.+", "setRelease",
          "compareAndSwap.+", "compareAndSet",
          "getAndAdd.+", "getAndAdd",
          "getAndSet.+", "getAndSet");

  private static final String INTERNAL_UNSAFE = "jdk/internal/misc/Unsafe";

  private static final Map<String, String> MODES_OF_INTERNAL_UNSAFE =
      Map.of(
          "get[A-Z][a-z]+", "get",
          "put[A-Z][a-z]+", "set",
          "get[A-Z][a-z]+Volatile", "getVolatile",
          "put[A-Z][a-z]+Volatile", "setVolatile",
          "put[A-Z][a-z]+Release", "setRelease",
          "compareAndSet.+", "compareAndSet",
          "getAndAdd.+", "getAndAdd",
          "getAndSet.+", "getAndSet");

  @TempDir static Path folder;

  /** The agent makes linked accesses on the internal Unsafe, and the runtime on supported API. */
  @BeforeAll
  static void generateCodeForEveryAccess() throws Exception {
    ClassFiles classes = new ClassFiles(Generator.classesOf(SCENARIO));
    play(Jvm.on(Jdk.JDK_25).agent("strict=true"), classes, "agent");
    play(
        Jvm.on(Jdk.JDK_25).classPath(Jvm.FASTFIELDS_JAR),
        classes.rewritten(Target.WITH_RUNTIME),
        "runtime");
  }

  private static void play(Jvm jvm, ClassFiles classes, String name) throws Exception {
    Path input = classes.writeTo(folder.resolve(name + "/classes"));
    jvm.deny()
        .nativeAccess()
        .flags("-XX:TieredStopAtLevel=1", "-Djdk.invoke.MethodHandle.dumpClassFiles");
    try (Fork fork = new Fork(jvm, folder.resolve(name))) {
      fork.play(new Request(SCENARIO, input.toFile(), false));
      fork.finish();
    }
  }

  @Test
  void directSites() throws IOException {
    // An accessor is named for its operation, after any prefix. No boolean has a direct site.
    assertModes(
        modesIn("runtime/classes", "generated/Shape", (type, method) -> method.name),
        call -> !call.name().contains("Boolean"));
  }

  @ParameterizedTest
  @CsvSource({"agent, Body", "agent, Hot", "runtime, Body", "runtime, Hot"})
  void linkedSitesWhileColdAndOnceHot(String fork, String kind) throws IOException {
    assertModes(
        modesIn(fork + "/DUMP_CLASS_FILES", "codegen/" + kind + "$", (type, method) -> type.name),
        call -> true);
  }

  @Test
  void fences() throws IOException {
    String name = Type.getInternalName(Fences.class);
    ClassFiles rewritten =
        new ClassFiles(Map.of(name, BytesLoader.onClassPath(name))).rewritten(Target.WITH_RUNTIME);
    Map<String, List<String>> fences = new TreeMap<>();
    for (byte[] bytes : rewritten.byName().values()) {
      ClassNode type = parse(bytes);
      for (MethodNode method : type.methods) {
        if (method.name.contains("Fence")) {
          fences.put(method.name.replaceAll("\\$.*", ""), accessesIn(method));
        }
      }
    }

    assertThat(fences)
        .isEqualTo(
            Map.of(
                "loadFence", List.of("acquireFence"),
                "storeFence", List.of("releaseFence"),
                "fullFence", List.of("fullFence")));
  }

  private static void assertModes(Map<String, Set<String>> found, Predicate<Call> isExpected) {
    for (Call call : Call.WITH_BASE) {
      List<String> expected = isExpected.test(call) ? modeOf(call.name(), MODES) : List.of();
      assertThat(found.get(call.name())).as(call.name()).containsExactlyElementsOf(expected);
    }
  }

  private static List<String> modeOf(String method, Map<String, String> modes) {
    return modes.keySet().stream().filter(method::matches).map(modes::get).toList();
  }

  /** The modes of all accesses in some dumped classes, by the operation that they serve. */
  private static Map<String, Set<String>> modesIn(
      String dump, String nameHas, BiFunction<ClassNode, MethodNode, String> label)
      throws IOException {
    Map<String, Set<String>> modes = new TreeMap<>();
    for (byte[] bytes : ClassFiles.read(folder.resolve(dump)).byName().values()) {
      ClassNode type = parse(bytes);
      for (MethodNode method : type.methods) {
        if (type.name.contains(nameHas) && !method.name.startsWith("<")) {
          for (String part : label.apply(type, method).split("\\$", -1)) {
            modes.computeIfAbsent(part, unused -> new TreeSet<>()).addAll(modesOf(method));
          }
        }
      }
    }
    return modes;
  }

  private static List<String> modesOf(MethodNode method) {
    String accesses = String.join(" ", accessesIn(method));
    // A final field has only a plain setter, so its ordered writes are these sequences.
    accesses = accesses.replaceAll("releaseFence set fullFence\\b", "setVolatile");
    accesses = accesses.replaceAll("releaseFence set\\b", "setRelease");
    return accesses.isEmpty() ? List.of() : List.of(accesses.split(" ", -1));
  }

  /** Each instruction that touches the program's memory, as the VarHandle method that it equals. */
  private static List<String> accessesIn(MethodNode method) {
    List<String> accesses = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof MethodInsnNode call && call.owner.equals(VAR_HANDLE)) {
        // Opaque mode orders no more than plain mode. WaitsIT shows where it is needed.
        accesses.add(call.name.replace("Opaque", ""));
      } else if (instruction instanceof MethodInsnNode call && call.owner.equals(INTERNAL_UNSAFE)) {
        accesses.addAll(modeOf(call.name, MODES_OF_INTERNAL_UNSAFE));
      } else if (instruction instanceof MethodInsnNode call && isSetter(call)) {
        accesses.add("set");
      } else if (opcode == Opcodes.GETFIELD || opcode == Opcodes.PUTFIELD) {
        String suffix = isVolatile((FieldInsnNode) instruction) ? "Volatile" : "";
        accesses.add((opcode == Opcodes.GETFIELD ? "get" : "set") + suffix);
      } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
        accesses.add("get");
      } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
        accesses.add("set");
      }
    }
    return accesses;
  }

  private static boolean isSetter(MethodInsnNode call) {
    return call.name.equals("invokeExact") && call.desc.endsWith(")V");
  }

  private static boolean isVolatile(FieldInsnNode access) {
    return SCENARIO.hierarchy().slots().stream()
        .anyMatch(slot -> slot.name().equals(access.name) && Modifier.isVolatile(slot.modifiers()));
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    return node;
  }
}
