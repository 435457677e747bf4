package io.github.fastfields.it.subject;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Class files by internal name. */
public record ClassFiles(Map<String, byte[]> byName) {
  public static final Options ALL_RULES = Options.of(List.of("all"), List.of(), List.of());

  /** The classes of a jar or a folder, without a multi-release jar's later versions. */
  public static ClassFiles read(Path jarOrFolder) throws IOException {
    if (!Files.isDirectory(jarOrFolder)) {
      try (FileSystem jar = FileSystems.newFileSystem(jarOrFolder)) {
        return read(jar.getPath("/"));
      }
    }
    Map<String, byte[]> byName = new TreeMap<>();
    try (Stream<Path> files = Files.walk(jarOrFolder)) {
      for (Path file : files.toList()) {
        String path = jarOrFolder.relativize(file).toString().replace('\\', '/');
        if (path.endsWith(".class") && !path.matches("META-INF/.*|module-info.class")) {
          byName.put(path.substring(0, path.lastIndexOf('.')), Files.readAllBytes(file));
        }
      }
    }
    return new ClassFiles(byName);
  }

  /** These classes as one jar. */
  public Neighbours asNeighbours() {
    return new Neighbours(byName::get, byName.keySet());
  }

  /** What all rules make of one class, with these as its neighbours. */
  public Result transform(String name, Target target) {
    return transform(name, target, asNeighbours());
  }

  public Result transform(String name, Target target, Neighbours neighbours) {
    return new Transformer(ALL_RULES, target).transform(name, byName.get(name), "", neighbours);
  }

  public ClassFiles rewritten(Target target) {
    Neighbours neighbours = asNeighbours();
    Map<String, byte[]> changes = new TreeMap<>();
    byName.keySet().forEach(name -> changes.putAll(transform(name, target, neighbours).classes()));
    return with(changes);
  }

  public ClassFiles with(Map<String, byte[]> changes) {
    Map<String, byte[]> changed = new TreeMap<>(byName);
    changed.putAll(changes);
    return new ClassFiles(changed);
  }

  public Path writeTo(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> entry : byName.entrySet()) {
      Path file = folder.resolve(entry.getKey() + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, entry.getValue());
    }
    return folder;
  }

  public ClassLoader newLoader() {
    return new BytesLoader(byName::get);
  }
}
