package io.github.fastfields.agent.host;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The JDK's own classes always have its newest version, which ASM refuses until it knows it. */
final class JdkClassFiles {
  private static final int VERSION_AT = 4;

  private JdkClassFiles() {}

  static ClassReader read(byte[] original) {
    return new ClassReader(withVersion(original.clone(), Opcodes.V17));
  }

  /** What was written from {@link #read}, with the original's version again. */
  static byte[] finish(ClassWriter writer, byte[] original) {
    return withVersion(writer.toByteArray(), ByteBuffer.wrap(original).getInt(VERSION_AT));
  }

  private static byte[] withVersion(byte[] bytes, int version) {
    return ByteBuffer.wrap(bytes).putInt(VERSION_AT, version).array();
  }
}
