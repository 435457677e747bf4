package io.github.fastfields.report;

import static java.util.Objects.requireNonNullElse;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one JVM writes one of its reports, once or again and again. It never replaces what another
 * JVM has written since this one started, nor any file whose name came from {@code %p}, since
 * process ids are used again. It takes the next free name instead: {@code 12-2.json}.
 */
public final class JvmReportFile {
  private static final String PROCESS_ID = "%p";

  private final Path name;

  /** The file that this JVM may replace, and that file's stamp when this JVM last knew it. */
  private @Nullable Path own;

  private List<?> stamp = List.of();

  /** Call it as the JVM starts. */
  public JvmReportFile(Path name) {
    this.name = name;
    if (!isPerProcess()) {
      own = name;
      stamp = stampOf(name);
    }
  }

  /** Whether the report is not where the user will look for it. */
  public boolean isDisplaced() {
    return !isPerProcess() && !name.equals(own);
  }

  /** Writes as {@link Reports#write} does, and returns the file. */
  public Path write(Report report) throws IOException {
    Path wanted =
        isPerProcess()
            ? Path.of(
                name.toString().replace(PROCESS_ID, String.valueOf(ProcessHandle.current().pid())))
            : name;
    Path place = requireNonNullElse(own, wanted);
    try (Draft draft = Draft.of(place)) {
      Format.of(name).write(new Assessment(report), List.of(), draft.writer());
      List<?> written = stampOf(draft.finish());
      if (!stamp.isEmpty() && stamp.equals(stampOf(place))) {
        draft.replace();
      } else {
        Path free = draft.target();
        for (int number = 2; !draft.create(free); number++) {
          String numbered =
              String.valueOf(wanted.getFileName())
                  .replaceFirst("(?i)(\\.sarif)?\\.\\w+$", "-" + number + "$0");
          free = draft.target().resolveSibling(numbered);
          place = free;
        }
      }
      own = place;
      stamp = written;
      return place;
    } catch (IOException problem) {
      throw Draft.cannotWrite(place, problem);
    }
  }

  private boolean isPerProcess() {
    return name.toString().contains(PROCESS_ID);
  }

  /** Differs once the file is replaced. It is empty if there is no file. */
  private static List<?> stampOf(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(now.fileKey(), now.lastModifiedTime(), now.size());
    } catch (IOException absent) {
      return List.of();
    }
  }
}
