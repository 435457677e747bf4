package io.github.fastfields.offline;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.ArchiveWriter;
import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.JvmRequirements;
import io.github.fastfields.report.text.AccessRights;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes every input file with its changes, and the files that go with them, into an empty folder.
 */
record OutputWriter(Path folder, boolean runtimeInside) {
  private static final int BUFFER = 64 * 1024;

  void write(OutputLayout layout, Launch launch) throws IOException {
    for (InputFile inputFile : layout.inputFiles()) {
      write(inputFile, layout);
    }
    JvmRequirements requirements = layout.requirements();
    if (requirements.runtime) {
      Files.write(folder.resolve(OwnFiles.RUNTIME_JAR), RuntimeJar.bytes());
    }
    writeFlags(OwnFiles.ARGUMENTS, requirements.flagsFor(JvmRequirements.CLASS_PATH_CODE));
    if (layout.mayRunAsModules()) {
      writeFlags(OwnFiles.MODULE_ARGUMENTS, requirements.flagsFor(RuntimeJar.MODULE));
    }
    String classPath = launch.classPathFile();
    if (classPath != null) {
      // The launcher reads the file in the platform's encoding.
      byte[] text = classPath.getBytes(System.getProperty("native.encoding"));
      Files.write(folder.resolve(OwnFiles.CLASS_PATH), text);
    }
  }

  private void writeFlags(String name, List<String> flags) throws IOException {
    Files.writeString(
        folder.resolve(name), flags.stream().map(flag -> flag + "\n").collect(joining()));
  }

  private void write(InputFile inputFile, OutputLayout layout) throws IOException {
    ContainerResult found = layout.of(inputFile);
    Path target = folder.resolve(inputFile.output());
    if (target.endsWith(OwnFiles.RUNTIME_JAR) && found.metadata().hasRuntime()) {
      // The runtime of an earlier release may lack what the classes call now.
      Files.write(target, RuntimeJar.bytes());
      found.replaceRuntime();
      return;
    }
    try (Container container = inputFile.open()) {
      List<ContainerResult> reached =
          layout.reachedFrom(inputFile).stream().map(layout::of).toList();
      Packaging packaging = new Packaging(container, found);
      if (runtimeInside) {
        packaging.takeRuntimeInIfCalled();
      }
      if (layout.changesOtherThan(inputFile)) {
        packaging.dropModuleHashes();
      }
      packaging.asApplication(
          reached, layout.mustNameRuntime(inputFile), layout.isInDistribution(inputFile));
      if (packaging.namesRuntime()) {
        Files.write(target.resolveSibling(OwnFiles.RUNTIME_JAR), RuntimeJar.bytes());
      }
      if (container instanceof Folder files) {
        write(
            files,
            found.changes(),
            inputFile.kind() == InputFile.FileKind.FOLDER ? target : folder);
      } else if (found.changes().isEmpty()) {
        Files.copy(inputFile.path(), target, COPY_ATTRIBUTES);
      } else {
        write(new ArchiveWriter((Archive) container, found.changes()), target);
        // A jar behind a launch script is itself a command.
        AccessRights.copy(inputFile.path(), target);
      }
    }
  }

  private static void write(Folder source, Changes changes, Path target) throws IOException {
    for (String name : source.folders()) {
      AccessRights.copy(
          Path.of(source.origin(), name), Files.createDirectories(target.resolve(name)));
    }
    for (String name : source.names()) {
      if (!EntryNames.isArchive(name) && !changes.contents().containsKey(name)) {
        Files.createDirectories(target.resolve(name).getParent());
        Files.copy(source.path(name), target.resolve(name), COPY_ATTRIBUTES);
      }
    }
    for (Map.Entry<String, Region> change : changes.contents().entrySet()) {
      Path file = target.resolve(change.getKey());
      Files.createDirectories(file.getParent());
      write(change.getValue()::copyTo, file);
      if (source.names().contains(change.getKey())) {
        AccessRights.copy(source.path(change.getKey()), file);
      }
    }
  }

  static void write(Spool.Content content, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER)) {
      content.writeTo(out);
    }
  }
}
