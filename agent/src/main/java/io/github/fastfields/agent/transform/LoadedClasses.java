package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.ClassLoaders;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.spi.ClassScan;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes that were loaded before the engine. */
final class LoadedClasses {
  private static final Reason ALREADY_LOADED =
      new Reason(
          "already-loaded",
          "The class was loaded before the agent started, and the JVM could not retransform it.",
          "Start the agent with -javaagent, or declare Can-Retransform-Classes in the manifest.");

  private static final int FIRST_JDK_THAT_KEEPS_PARAMETERS = 19;

  private final Instrumentation instrumentation;
  private final Rewriter rewriter;

  LoadedClasses(Instrumentation instrumentation, Rewriter rewriter) {
    this.instrumentation = instrumentation;
    this.rewriter = rewriter;
  }

  /** Takes the bytes of each class as {@link Backlog} noted them. */
  void rewrite(PerLoader<byte[]> backlog) {
    List<Class<?>> changing = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (Backlog.isApplications(loaded.getModule(), loaded.getClassLoader())) {
        byte[] noted = backlog.get(loaded.getClassLoader(), nameOf(loaded));
        if (noted != null && shouldChange(loaded, noted.length == 0 ? readFile(loaded) : noted)) {
          changing.add(loaded);
        }
      }
    }
    // Each call stops the world, so classes go one by one only to find the one that fails.
    if (!changing.isEmpty() && !retransform(changing)) {
      for (Class<?> loaded : changing) {
        byte[] bytes = retransform(List.of(loaded)) ? null : readFile(loaded);
        if (bytes != null) {
          reportUnchanged(loaded, rewriter.preview(loaded, bytes));
        }
      }
    }
  }

  /** Retransforming throws compiled code away even when nothing changes, so it is tried first. */
  private boolean shouldChange(Class<?> loaded, byte @Nullable [] bytes) {
    if (bytes == null) {
      return rewriter.linksUnsafe() && isSafeToRetransform(loaded, null);
    }
    Result preview = rewriter.preview(loaded, bytes);
    if (preview.changed() && isSafeToRetransform(loaded, bytes)) {
      return true;
    }
    reportUnchanged(loaded, preview);
    return false;
  }

  /**
   * The JVM rebuilds the class file from memory. That can damage a record (JDK-8376185), and before
   * JDK 19 it drops the names of parameters (JDK-8240908). It also calls the class's loader, and
   * one that is not declared parallel may never expect a call from another thread.
   */
  private boolean isSafeToRetransform(Class<?> loaded, byte @Nullable [] bytes) {
    ClassLoader loader = loaded.getClassLoader();
    boolean losesParameters =
        Runtime.version().feature() < FIRST_JDK_THAT_KEEPS_PARAMETERS
            && (bytes == null || new ClassScan(bytes).hasText("MethodParameters"));
    return !loaded.isRecord()
        && !losesParameters
        && (loader == null
            || loader.isRegisteredAsParallelCapable()
            || ClassLoaders.isWhollyJdk(loader)
            || rewriter.linksUnsafe());
  }

  /** Not through its loader, which would run the application's code and fill the JDK's caches. */
  private static byte @Nullable [] readFile(Class<?> loaded) {
    File origin = Origin.of(loaded).file();
    String path = nameOf(loaded) + ".class";
    try {
      if (origin == null) {
        return null;
      } else if (origin.isDirectory()) {
        try (InputStream in = new FileInputStream(new File(origin, path))) {
          return in.readAllBytes();
        }
      }
      // Cheap while the loader has the jar open, since the JDK shares its directory.
      try (JarFile jar = new JarFile(origin, false, ZipFile.OPEN_READ, Runtime.version())) {
        ZipEntry entry = jar.getEntry(path);
        return entry == null ? null : jar.getInputStream(entry).readAllBytes();
      }
    } catch (IOException | SecurityException unreadable) {
      return null;
    }
  }

  private void reportUnchanged(Class<?> loaded, Result preview) {
    Result kept = preview.discarded(ALREADY_LOADED, preview.failure());
    rewriter.report(Origin.of(loaded), nameOf(loaded), kept);
  }

  private static String nameOf(Class<?> loaded) {
    return loaded.getName().replace('.', '/');
  }

  private boolean retransform(List<Class<?>> classes) {
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      return true;
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
      return false;
    }
  }
}
