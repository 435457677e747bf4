package io.github.fastfields.transformers.analysis;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Reads a class file of any version. ASM refuses one that is newer than it knows, though most
 * releases of Java add nothing to the format. It still throws on a constant, an instruction or a
 * frame that it does not know. Visitors see the true version, so a writer keeps it.
 */
public final class AnyVersionReader extends ClassReader {
  /** The version of Java 28, the last whose format was checked against this code. */
  private static final int NEWEST_KNOWN = 72;

  private static final int MAJOR_VERSION = 6;

  public AnyVersionReader(byte[] classFile) {
    super(classFile);
  }

  /** ASM's constructor asks this for the version, and nothing else does. */
  @Override
  public short readShort(int offset) {
    return offset == MAJOR_VERSION ? Opcodes.V17 : super.readShort(offset);
  }

  /** Whether a class file of this major version may hold something that is not understood. */
  public static boolean isUnknown(int majorVersion) {
    return majorVersion > NEWEST_KNOWN;
  }
}
