package io.github.fastfields.offline.files;

import io.github.fastfields.offline.files.InputFile.FileKind;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The paths that a user gave, with each jar in a folder as an input file of its own.
 *
 * @param outputNames where each path goes, relative to the output folder and with slashes
 */
public record Inputs(List<InputFile> inputFiles, Map<Path, String> outputNames) {
  private static final Set<String> OWN_FILES =
      Set.of(OwnFiles.ARGUMENTS, OwnFiles.MODULE_ARGUMENTS, OwnFiles.CLASS_PATH, OwnFiles.RECORD);

  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:[^./\\\\:\\x00]++/)*+[^./\\\\:\\x00]++");

  public static Inputs of(List<Path> paths) throws IOException {
    Inputs inputs = new Inputs(new ArrayList<>(), new LinkedHashMap<>());
    Map<Path, String> seen = new HashMap<>();
    Set<String> taken = new HashSet<>(OWN_FILES);
    taken.add(OwnFiles.RUNTIME_JAR);
    // A numbered name must not be one that a later input has as its own.
    Set<String> wanted = new HashSet<>();
    paths.forEach(path -> wanted.add(EntryNames.folded(fileNameOf(path))));
    Map<Path, String> classFiles = inTheirPackages(paths);
    classFiles.values().forEach(name -> taken.add(EntryNames.folded(name.split("/", 2)[0])));
    for (Path path : paths) {
      try {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        Path identity = path.toAbsolutePath().normalize();
        String name = fileNameOf(path);
        if (seen.containsKey(identity)) {
          inputs.outputNames.put(path, seen.get(identity));
        } else if (!OWN_FILES.contains(name)) {
          boolean isRuntime =
              name.equals(OwnFiles.RUNTIME_JAR)
                  && !seen.containsValue(name)
                  && attributes.isRegularFile()
                  && RuntimeJar.is(path);
          String output = isRuntime ? name : classFiles.get(identity);
          output = output != null ? output : freeName(name, taken, wanted);
          seen.put(identity, output);
          inputs.add(path, attributes, output);
        }
      } catch (IOException problem) {
        throw FileProblem.reading(path, problem);
      }
    }
    return inputs;
  }

  /** The JVM finds a class only under its own name, in its package's folder. */
  private static Map<Path, String> inTheirPackages(List<Path> paths) throws IOException {
    Map<Path, String> outputs = new HashMap<>();
    Map<String, Path> inputs = new HashMap<>();
    for (Path path : paths) {
      String file = fileNameOf(path);
      Path identity = path.toAbsolutePath().normalize();
      if (!EntryNames.isClass(file)
          || !Files.isRegularFile(path)
          || outputs.containsKey(identity)) {
        continue;
      }
      String name;
      try {
        name =
            InputFile.classNameIn(new InputFile(path, FileKind.CLASS_FILE, file).open().read(file));
      } catch (IOException problem) {
        throw FileProblem.reading(path, problem);
      }
      // A malformed class file may declare any name, such as one that leads out of the folder.
      if (CLASS_NAME.matcher(name).matches()) {
        Path other = inputs.put(name, path);
        if (other != null) {
          throw new UsageException(
              "%s and %s are both the class %s; give one, or their class folders"
                  .formatted(other, path, name.replace('/', '.')));
        }
        outputs.put(identity, name + EntryNames.CLASS);
      }
    }
    return outputs;
  }

  private void add(Path path, BasicFileAttributes attributes, String output) throws IOException {
    outputNames.put(path, output);
    if (attributes.isDirectory()) {
      inputFiles.add(new InputFile(path, FileKind.FOLDER, output));
      Folder.of(path)
          .files()
          .forEach(
              (name, file) -> {
                if (EntryNames.isArchive(name)) {
                  inputFiles.add(new InputFile(file, FileKind.ARCHIVE, output + "/" + name));
                }
              });
    } else if (attributes.isRegularFile()) {
      inputFiles.add(
          new InputFile(
              path, EntryNames.isClass(output) ? FileKind.CLASS_FILE : FileKind.ARCHIVE, output));
    } else {
      throw new FileProblem(path, "it is a pipe or a device; save it to a file first");
    }
  }

  /** {@code .} and {@code ..} go by the name of the folder that they stand for. */
  public static String fileNameOf(Path path) {
    Path name = path.toAbsolutePath().normalize().getFileName();
    if (name == null) {
      throw new UsageException(path + " is a whole file system; name the jars or folders in it");
    }
    return name.toString();
  }

  private static String freeName(String name, Set<String> taken, Set<String> wanted) {
    boolean hasExtension = EntryNames.isArchive(name) || EntryNames.isClass(name);
    int end = hasExtension ? name.lastIndexOf('.') : name.length();
    String free = name;
    for (int number = 2; ; number++) {
      String folded = EntryNames.folded(free);
      if ((free.equals(name) || !wanted.contains(folded)) && taken.add(folded)) {
        return free;
      }
      free = name.substring(0, end) + "-" + number + name.substring(end);
    }
  }

  public Map<Path, Path> outputsIn(Path out) {
    Map<Path, Path> outputs = new LinkedHashMap<>();
    outputNames.forEach((path, name) -> outputs.put(path, out.resolve(name)));
    return Collections.unmodifiableMap(outputs);
  }
}
