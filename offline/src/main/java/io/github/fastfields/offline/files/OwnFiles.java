package io.github.fastfields.offline.files;

/** The names of the files that a rewrite adds to its output folder. No input may take them. */
public final class OwnFiles {
  public static final String RUNTIME_JAR = "fastfields-runtime.jar";
  public static final String ARGUMENTS = "fastfields.args";

  /** Takes the place of {@link #ARGUMENTS} when the runtime's jar is on the module path. */
  public static final String MODULE_ARGUMENTS = "fastfields-modules.args";

  /** Holds a class path that is too long to print. */
  public static final String CLASS_PATH = "fastfields-class-path.args";

  private OwnFiles() {}
}
