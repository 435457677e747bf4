package io.github.fastfields.transformers.analysis;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes {@code early_larval} prefixes off a class file's stack map frames, and puts them back after
 * an edit. From Java 28 they list the strict fields that a constructor has yet to set, and ASM
 * cannot read them. A prefix refers only to constants, whose indexes an edit keeps.
 */
public final class LarvalFrames {
  private static final int JAVA_28 = 72;

  // The types of frames, from JVMS 4.7.4.
  private static final int SAME_LOCALS_1_STACK_ITEM = 64;
  private static final int RESERVED = 128;
  private static final int EARLY_LARVAL = 246;
  private static final int SAME_LOCALS_1_STACK_ITEM_EXTENDED = 247;
  private static final int SAME_EXTENDED = 251;
  private static final int FULL = 255;

  /** Verification types from this tag up, Object and Uninitialized, have two more bytes. */
  private static final int ITEM_OBJECT = 7;

  /**
   * Where a frame lies in a class file.
   *
   * @param key its method and its position among that method's frames
   * @param lengths the offsets of the lengths of the two attributes around it
   */
  private record Span(String key, int start, int endOfPrefix, List<Integer> lengths) {}

  private final Map<String, byte[]> prefixes = new HashMap<>();
  private final Map<FrameNode, byte[]> prefixesOfNodes = new HashMap<>();
  private final byte[] plain;

  public LarvalFrames(byte[] classFile) {
    if (ByteBuffer.wrap(classFile).getChar(6) >= JAVA_28) {
      for (Span span : spansIn(classFile)) {
        if (span.endOfPrefix > span.start) {
          prefixes.put(span.key, Arrays.copyOfRange(classFile, span.start, span.endOfPrefix));
        }
      }
    }
    plain = prefixes.isEmpty() ? classFile : withPrefixes(classFile, Map.of());
  }

  /** The class file without prefixes. */
  public byte[] plain() {
    return plain;
  }

  /** Notes which frames of the tree, fresh from {@link #plain}, had a prefix. */
  public void follow(ClassNode parsed) {
    for (Map.Entry<String, FrameNode> frame : framesIn(parsed).entrySet()) {
      byte[] prefix = prefixes.get(frame.getKey());
      if (prefix != null) {
        prefixesOfNodes.put(frame.getValue(), prefix);
      }
    }
  }

  /** The class file that was written from the edited tree, with its prefixes. */
  public byte[] restore(ClassNode edited, byte[] written) {
    Map<String, byte[]> moved = new HashMap<>();
    for (Map.Entry<String, FrameNode> frame : framesIn(edited).entrySet()) {
      byte[] prefix = prefixesOfNodes.get(frame.getValue());
      if (prefix != null) {
        moved.put(frame.getKey(), prefix);
      }
    }
    if (moved.size() != prefixes.size()) {
      throw new IllegalStateException("an early_larval frame was replaced");
    }
    return moved.isEmpty() ? written : withPrefixes(written, moved);
  }

  private Map<String, FrameNode> framesIn(ClassNode node) {
    Map<String, FrameNode> frames = new HashMap<>();
    for (MethodNode method : prefixes.isEmpty() ? List.<MethodNode>of() : node.methods) {
      int position = 0;
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FrameNode frame) {
          frames.put(method.name + method.desc + position++, frame);
        }
      }
    }
    return frames;
  }

  /** Gives the frames exactly these prefixes. */
  private static byte[] withPrefixes(byte[] classFile, Map<String, byte[]> wanted) {
    List<Span> spans = spansIn(classFile);
    ByteBuffer resized = ByteBuffer.wrap(classFile.clone());
    for (Span span : spans) {
      int growth =
          wanted.getOrDefault(span.key, new byte[0]).length - (span.endOfPrefix - span.start);
      for (int length : span.lengths) {
        resized.putInt(length, resized.getInt(length) + growth);
      }
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int copied = 0;
    for (Span span : spans) {
      out.write(resized.array(), copied, span.start - copied);
      out.writeBytes(wanted.getOrDefault(span.key, new byte[0]));
      copied = span.endOfPrefix;
    }
    out.write(resized.array(), copied, classFile.length - copied);
    return out.toByteArray();
  }

  private static List<Span> spansIn(byte[] classFile) {
    ClassReader in = new AnyVersionReader(classFile);
    char[] text = new char[in.getMaxStringLength()];
    List<Span> spans = new ArrayList<>();
    int at = in.header + 8 + 2 * in.readUnsignedShort(in.header + 6);
    // Fields and then methods, which have the same form.
    for (int table = 0; table < 2; table++) {
      int members = in.readUnsignedShort(at);
      for (at += 2; members > 0; members--) {
        String member = in.readUTF8(at + 2, text) + in.readUTF8(at + 4, text);
        int attributes = in.readUnsignedShort(at + 6);
        for (at += 8; attributes > 0; attributes--, at += 6 + in.readInt(at + 2)) {
          if (table == 1 && in.readUTF8(at, text).equals("Code")) {
            addSpans(in, text, member, at, spans);
          }
        }
      }
    }
    return spans;
  }

  private static void addSpans(
      ClassReader in, char[] text, String method, int code, List<Span> spans) {
    int at = code + 14 + in.readInt(code + 10);
    at += 2 + 8 * in.readUnsignedShort(at);
    int attributes = in.readUnsignedShort(at);
    for (at += 2; attributes > 0; attributes--, at += 6 + in.readInt(at + 2)) {
      int frames = in.readUTF8(at, text).equals("StackMapTable") ? in.readUnsignedShort(at + 6) : 0;
      for (int position = 0, start = at + 8; position < frames; position++) {
        int frame = start;
        while (in.readByte(frame) == EARLY_LARVAL) {
          frame += 3 + 2 * in.readUnsignedShort(frame + 1);
        }
        spans.add(new Span(method + position, start, frame, List.of(code + 2, at + 2)));
        start = endOfFrame(in, frame);
      }
    }
  }

  private static int endOfFrame(ClassReader in, int frame) {
    int type = in.readByte(frame);
    if (type < RESERVED) {
      return endOfTypes(in, frame + 1, type < SAME_LOCALS_1_STACK_ITEM ? 0 : 1);
    } else if (type < EARLY_LARVAL) {
      throw new IllegalArgumentException("a frame has the unknown type " + type);
    } else if (type == FULL) {
      int stack = endOfTypes(in, frame + 5, in.readUnsignedShort(frame + 3));
      return endOfTypes(in, stack + 2, in.readUnsignedShort(stack));
    }
    return endOfTypes(
        in, frame + 3, type == SAME_LOCALS_1_STACK_ITEM_EXTENDED ? 1 : type - SAME_EXTENDED);
  }

  private static int endOfTypes(ClassReader in, int start, int count) {
    int at = start;
    for (int left = count; left > 0; left--) {
      at += in.readByte(at) >= ITEM_OBJECT ? 3 : 1;
    }
    return at;
  }
}
