package io.github.fastfields.offline;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Map;

/** Writes every unit with its changes, and the files that go with them, into an empty folder. */
record OutputWriter(Path folder, Spool spool, boolean dropSignatures) {
  private static final int BUFFER = 64 * 1024;

  void write(Layout layout, Launch launch) throws IOException {
    for (Unit unit : layout.units()) {
      write(unit, layout);
    }
    if (layout.lacksRuntime()) {
      Files.write(folder.resolve(Rewrite.RUNTIME_JAR), RuntimeJar.bytes());
    }
    StringBuilder flags = new StringBuilder();
    layout.needs().flagsFor(Needs.CLASS_PATH_CODE).forEach(flag -> flags.append(flag).append('\n'));
    Files.writeString(folder.resolve(Rewrite.ARGUMENTS), flags);
    String classPath = launch.classPathFile();
    if (classPath != null) {
      // The launcher reads the file in the platform's encoding.
      byte[] text = classPath.getBytes(System.getProperty("native.encoding"));
      Files.write(folder.resolve(Launch.CLASS_PATH_FILE), text);
    }
  }

  private void write(Unit unit, Layout layout) throws IOException {
    Findings found = layout.of(unit);
    Path target = folder.resolve(unit.output());
    try (Container container = unit.open()) {
      List<Findings> reached = layout.reachedFrom(unit).stream().map(layout::of).toList();
      new Packaging(container, found, dropSignatures)
          .asApplication(reached, layout.runtimeUrlFor(unit));
      if (container instanceof Folder files) {
        write(files, found.changes(), unit.kind() == Unit.Kind.FOLDER ? target : folder);
      } else if (found.changes().isEmpty()) {
        Files.copy(unit.path(), target, COPY_ATTRIBUTES);
      } else {
        write(new ArchiveWriter((Archive) container, found.changes(), spool), target);
        copyPermissions(unit.path(), target);
      }
    }
  }

  private static void write(Folder source, Changes changes, Path target) throws IOException {
    for (String name : source.folders()) {
      Files.createDirectories(target.resolve(name));
    }
    for (String name : source.names()) {
      if (!EntryNames.isArchive(name) && !changes.contents().containsKey(name)) {
        Files.copy(source.path(name), target.resolve(name), COPY_ATTRIBUTES);
      }
    }
    for (Map.Entry<String, Region> change : changes.contents().entrySet()) {
      Path file = target.resolve(change.getKey());
      Files.createDirectories(file.getParent());
      write(change.getValue()::copyTo, file);
    }
  }

  private static void write(Spool.Content content, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER)) {
      content.writeTo(out);
    }
  }

  /** A jar behind a launch script is itself a command. */
  private static void copyPermissions(Path from, Path to) throws IOException {
    PosixFileAttributeView source = Files.getFileAttributeView(from, PosixFileAttributeView.class);
    if (source != null) {
      Files.setPosixFilePermissions(to, source.readAttributes().permissions());
    }
  }
}
