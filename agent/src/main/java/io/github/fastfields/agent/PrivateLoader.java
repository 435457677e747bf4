package io.github.fastfields.agent;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Loads the agent's own copy of its classes. Packages are opened to this loader's module alone. */
final class PrivateLoader extends ClassLoader implements Supplier<Object[]>, BooleanSupplier {
  static {
    registerAsParallelCapable();
  }

  private static final String PACKAGE = PrivateLoader.class.getPackageName();
  private static final String PROJECT = PACKAGE.substring(0, PACKAGE.lastIndexOf('.') + 1);

  /** A larger jar is an application's, which cannot outlive being overwritten anyway. */
  private static final int LARGEST_COPY = 8 << 20;

  private static final int COPY_BUFFER = 64 << 10;

  /** For JaCoCo, when it measures this project's own tests. */
  private static final boolean SHOWS_NAMES = Boolean.getBoolean("fastfields.showClassNames");

  /** Null when the classes are in a folder or a nested jar, as they may be for install(). */
  private final @Nullable File file = ownJar();

  private final String versionOfFile = versionOf(file);
  private final ProtectionDomain domain;
  private final Object[] handover = new Object[1];
  private volatile @Nullable ZipFile jar = file == null ? null : new ZipFile(file);

  private PrivateLoader() throws IOException {
    super("fastfields", getPlatformClassLoader());
    // Linking runs on the application's threads, which may come under a security manager.
    Permissions all = new Permissions();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(null, all);
  }

  /** A first stage in a new loader. Only the JDK's types are the same on both sides. */
  @SuppressWarnings("unchecked")
  static BiPredicate<String, Boolean> firstStage(Instrumentation instrumentation)
      throws IOException, ClassNotFoundException {
    PrivateLoader loader = new PrivateLoader();
    loader.handover[0] = instrumentation;
    Class.forName(PACKAGE + ".transform.FirstStage", true, loader);
    return (BiPredicate<String, Boolean>) loader.handover[0];
  }

  /** The first stage's initialiser swaps itself in here. Reflection would take 3 ms. */
  @Override
  public Object[] get() {
    return handover;
  }

  /** A file in this package. It leaves no jar in the JDK's cache, as a resource's URL would. */
  static String readText(String name) throws IOException {
    PrivateLoader loader = new PrivateLoader();
    try (ZipFile unused = loader.jar) {
      byte[] bytes = loader.read(PACKAGE.replace('.', '/') + "/" + name);
      if (bytes == null) {
        throw new FileNotFoundException(name + " is missing beside " + PACKAGE + ".Embedded");
      }
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }

  static @Nullable File ownJar() {
    CodeSource source = PrivateLoader.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File file = location == null ? null : new File(location.toURI());
      return file != null && file.isFile() ? file : null;
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return null;
    }
  }

  /**
   * Goes on from a nameless temporary copy of the jar. The engine's classes load for as long as the
   * JVM runs, and an upgrade may overwrite the file meanwhile.
   *
   * @return false if that has happened already
   */
  @Override
  public boolean getAsBoolean() {
    if (file != null && file.length() <= LARGEST_COPY) {
      try {
        ZipFile copy = openCopyOf(file);
        // Checked after copying, since the copy may be of a newer file.
        if (!versionOf(file).equals(versionOfFile)) {
          copy.close();
          return false;
        }
        // Another thread may be reading the original, so the collector is left to close it.
        jar = copy;
      } catch (IOException noCopy) {
        // Classes then load from the jar itself. It stays open, so only overwriting it does harm.
      }
    }
    return versionOf(file).equals(versionOfFile);
  }

  /** With plain streams: createTempFile and NIO would make the JDK read properties before main. */
  private static ZipFile openCopyOf(File file) throws IOException {
    File copy = new File(System.getProperty("java.io.tmpdir"), "fastfields" + System.nanoTime());
    if (!copy.createNewFile()) {
      throw new IOException(copy + " exists");
    }
    try {
      try (InputStream in = new FileInputStream(file);
          OutputStream out = new FileOutputStream(copy)) {
        // Where the umask is lax, nobody else may add code to it.
        copy.setWritable(false, false);
        copy.setWritable(true, true);
        byte[] buffer = new byte[COPY_BUFFER];
        for (int count; (count = in.read(buffer)) >= 0; ) {
          out.write(buffer, 0, count);
        }
      }
      return new ZipFile(copy, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    } catch (IOException failed) {
      copy.delete();
      throw failed;
    }
  }

  private static String versionOf(@Nullable File file) {
    return file == null ? "" : file.length() + " " + file.lastModified();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.sql.")) {
      // Gson looks for these. Other agents would see the platform loader define one, and complain.
      throw new ClassNotFoundException(name);
    } else if (!name.startsWith(PROJECT)) {
      return super.loadClass(name, resolve);
    }
    // Asking the parents first would cost an exception for each class.
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      byte[] bytes = read(name.replace('.', '/') + ".class");
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      // The JVM shows every class to other agents, and they pass over one that has no name.
      return defineClass(SHOWS_NAMES ? name : null, bytes, 0, bytes.length, domain);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    try {
      byte[] bytes = read(name);
      return bytes == null ? null : new ByteArrayInputStream(bytes);
    } catch (IOException unreadable) {
      return null;
    }
  }

  private byte @Nullable [] read(String name) throws IOException {
    ZipFile zip = jar;
    if (zip == null) {
      try (InputStream in = PrivateLoader.class.getResourceAsStream("/" + name)) {
        return in == null ? null : in.readAllBytes();
      }
    }
    ZipEntry entry = zip.getEntry(name);
    try (InputStream in = entry == null ? null : zip.getInputStream(entry)) {
      return entry == null || in == null ? null : in.readNBytes((int) entry.getSize());
    }
  }
}
