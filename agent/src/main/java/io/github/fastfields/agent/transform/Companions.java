package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.ClassLoaders;
import java.security.ProtectionDomain;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Defines companion classes, in the loader and protection domain of the class that they belong to.
 */
final class Companions {
  /** The checksum of each companion, for when its class is transformed again. */
  private final PerLoader<Long> defined = new PerLoader<>();

  private final JdkNames jdkNames = new JdkNames();

  /** Returns false if the loader has another class of that name. */
  boolean define(
      @Nullable ClassLoader loader, String name, byte[] bytes, @Nullable ProtectionDomain domain)
      throws Throwable {
    Long earlier = defined.get(loader, name);
    if (earlier != null) {
      return earlier == checksumOf(bytes);
    }
    try {
      ClassLoaders.define(loader, name.replace('/', '.'), bytes, domain);
    } catch (LinkageError failed) {
      // Exactly this class means a duplicate: another thread is loading the same class.
      if (failed.getClass() == LinkageError.class) {
        return false;
      }
      throw failed;
    }
    defined.put(loader, name, checksumOf(bytes));
    if (loader != null && !ClassLoaders.isWhollyJdk(loader)) {
      jdkNames.resolve(loader, domain, name, bytes);
    }
    return true;
  }

  static long checksumOf(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
