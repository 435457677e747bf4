package io.github.fastfields.transformers.analysis;

import io.github.fastfields.transformers.model.ClassSource;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The other classes that the rules may read at build time. Make one for each jar or folder, and
 * pass it for all of its classes: it remembers what it has parsed and analysed, without which the
 * time for a nest would be quadratic. The agent has none, since it reads no other class.
 */
public final class Neighbours {
  private final ClassSource source;
  private final Set<String> shipped;

  /** Soft, so that a jar of any size fits in a small heap. */
  private SoftReference<Memory> memory = new SoftReference<>(new Memory());

  /**
   * Takes the classes as they were before any was rewritten.
   *
   * @param source finds the classes of the jar or folder first, and then any others
   * @param shipped the internal names of the classes that are rewritten in this run and stay
   *     together after it. Self-contained output relies on these alone, since any other may be
   *     upgraded. Leave out a class of which a multi-release jar has several versions.
   */
  public Neighbours(ClassSource source, Set<String> shipped) {
    this.source = source;
    this.shipped = shipped;
  }

  /** No class at all. */
  public static Neighbours none() {
    return new Neighbours(ClassSource.NONE, Set.of());
  }

  Memory memory() {
    Memory known = memory.get();
    if (known == null) {
      known = new Memory();
      memory = new SoftReference<>(known);
    }
    return known;
  }

  /** What has been worked out so far. Its nodes are never edited. */
  final class Memory {
    final Map<MethodNode, @Nullable Flow> flows = new HashMap<>();
    final Map<String, Object> facts = new HashMap<>();
    private final Map<String, @Nullable ClassNode> parsed = new HashMap<>();

    Set<String> shipped() {
      return shipped;
    }

    byte @Nullable [] read(String internalName) {
      return source.find(internalName);
    }

    @Nullable ClassNode find(String internalName) {
      if (!parsed.containsKey(internalName)) {
        parsed.put(internalName, parse(read(internalName)));
      }
      return parsed.get(internalName);
    }
  }

  /** Parses as an edited class is parsed, so that what is decided for it can be foreseen. */
  private static @Nullable ClassNode parse(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    try {
      ClassNode node = new ClassNode();
      new AnyVersionReader(new LarvalFrames(bytes).plain()).accept(node, ClassReader.EXPAND_FRAMES);
      return node;
    } catch (RuntimeException unreadable) {
      // That class is reported when its own turn comes.
      return null;
    }
  }
}
