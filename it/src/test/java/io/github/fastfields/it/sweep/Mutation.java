package io.github.fastfields.it.sweep;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Ways to change a class file. Those on its bytes mostly break it; the others often do not. */
enum Mutation {
  FLIP_A_BIT,
  SET_A_BYTE,
  INFLATE_A_NUMBER,
  TRUNCATE,
  CHANGE_THE_VERSION,
  FLIP_A_CLASS_FLAG,
  FLIP_A_FIELD_FLAG,
  FLIP_A_METHOD_FLAG,
  RETYPE_A_FIELD,
  REMOVE_A_FIELD,
  REMOVE_A_METHOD,
  REMOVE_LINE_NUMBERS,
  REMOVE_AN_INSTRUCTION,
  INSERT_AN_INSTRUCTION,
  SWAP_TWO_INSTRUCTIONS;

  private static final List<Integer> INSERTED =
      List.of(Opcodes.NOP, Opcodes.DUP, Opcodes.POP, Opcodes.SWAP, Opcodes.ATHROW, Opcodes.RETURN);

  /** Those that need a readable class go first. */
  static byte[] applyAll(List<Mutation> mutations, byte[] original, Random random) {
    byte[] bytes = original;
    for (Mutation mutation : mutations.stream().sorted(Comparator.reverseOrder()).toList()) {
      bytes = bytes.length < 2 ? bytes : mutation.apply(bytes, random);
    }
    return bytes;
  }

  private byte[] apply(byte[] original, Random random) {
    byte[] bytes = original.clone();
    int at = random.nextInt(bytes.length - 1);
    switch (this) {
      case FLIP_A_BIT -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
      case SET_A_BYTE -> bytes[at] = (byte) random.nextInt(256);
      case INFLATE_A_NUMBER -> Arrays.fill(bytes, at, at + 2, (byte) 0x7F);
      case TRUNCATE -> bytes = Arrays.copyOf(bytes, at);
      default -> {
        ClassNode node = new ClassNode();
        new ClassReader(original).accept(node, 0);
        applyToClass(node, random);
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        bytes = writer.toByteArray();
      }
    }
    return bytes;
  }

  private void applyToClass(ClassNode node, Random random) {
    MethodNode method = node.methods.isEmpty() ? new MethodNode() : pick(node.methods, random);
    FieldNode field =
        node.fields.isEmpty() ? new FieldNode(0, "", "I", null, null) : pick(node.fields, random);
    int flag = 1 << random.nextInt(13);
    switch (this) {
      case CHANGE_THE_VERSION -> {
        node.version = 45 + random.nextInt(17);
        if (node.version < Opcodes.V1_6) {
          removeAll(node, FrameNode.class);
        }
      }
      case FLIP_A_CLASS_FLAG -> node.access ^= flag;
      case FLIP_A_FIELD_FLAG -> field.access ^= flag;
      case FLIP_A_METHOD_FLAG -> method.access ^= flag;
      case RETYPE_A_FIELD ->
          field.desc = pick(List.of("I", "J", "Z", "D", "[J", "Ljava/lang/String;"), random);
      case REMOVE_A_FIELD -> node.fields.remove(field);
      case REMOVE_A_METHOD -> node.methods.remove(method);
      case REMOVE_LINE_NUMBERS -> removeAll(node, LineNumberNode.class);
      default -> applyToCode(method.instructions, random);
    }
  }

  private void applyToCode(InsnList code, Random random) {
    List<AbstractInsnNode> real =
        Arrays.stream(code.toArray()).filter(instruction -> instruction.getOpcode() >= 0).toList();
    if (real.size() < 2) {
      return;
    }
    int at = random.nextInt(real.size() - 1);
    AbstractInsnNode chosen = real.get(at);
    if (this == INSERT_AN_INSTRUCTION) {
      code.insertBefore(chosen, new InsnNode(pick(INSERTED, random)));
      return;
    }
    // A no-op stays behind, so that two frames do not end up at one position.
    code.set(chosen, new InsnNode(Opcodes.NOP));
    if (this == SWAP_TWO_INSTRUCTIONS) {
      code.insert(real.get(at + 1), chosen);
    }
  }

  private static void removeAll(ClassNode node, Class<?> kind) {
    for (MethodNode method : node.methods) {
      Arrays.stream(method.instructions.toArray())
          .filter(kind::isInstance)
          .forEach(method.instructions::remove);
    }
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
