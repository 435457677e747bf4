package io.github.fastfields.offline;

import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.report.model.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What came of rewriting inputs into a folder.
 *
 * @param outputs where each input went, in the order of the inputs
 * @param notes what the user should know before running the result, a sentence or two each
 * @param javaArguments what follows {@code java} to run the result, ending in {@link
 *     #ANY_MAIN_CLASS} if the inputs name no single main class; empty for a web application or a
 *     distribution, which start in their own way
 */
public record Rewrite(
    Report report, Map<Path, Path> outputs, List<String> notes, List<String> javaArguments) {

  /** The file with the JVM flags that the result needs, one a line. It may be empty. */
  public static final String ARGUMENTS = OwnFiles.ARGUMENTS;

  /** Stands for the main class that the user has to name. */
  public static final String ANY_MAIN_CLASS = "MAIN_CLASS";
}
