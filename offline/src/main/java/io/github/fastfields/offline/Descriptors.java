package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.Signatures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;

/** Edits the files in which a jar describes itself: its manifest, and Spring Boot's indexes. */
final class Descriptors {
  private final Container container;
  private final Changes changes;
  private final Manifest manifest;

  Descriptors(Container container, Changes changes) throws IOException {
    this.container = container;
    this.changes = changes;
    manifest = container.manifest();
  }

  /** Empty if the manifest lacks it. */
  String get(String attribute) {
    return Objects.requireNonNullElse(manifest.getMainAttributes().getValue(attribute), "").strip();
  }

  void set(String attribute, String value) {
    manifest.getMainAttributes().putValue(attribute, value);
  }

  /** For an attribute that is a list. */
  void addWords(String attribute, Collection<String> more) {
    Set<String> words = new LinkedHashSet<>(ContainerMetadata.words(get(attribute)));
    if (words.addAll(more)) {
      set(attribute, String.join(" ", words));
    }
  }

  /** Adds or replaces a jar in the folder from which a launcher or a server loads them. */
  void addLibrary(String libraries, String name, byte[] jar) throws IOException {
    changes.put(container, libraries + name, jar);
    if (container.names().contains(libraries + name)) {
      return;
    }
    // Spring Boot's tools take an application apart by these two lists.
    String item = "- \"" + libraries + name + "\"\n";
    editIndex("Spring-Boot-Classpath-Index", text -> text + item);
    editIndex(
        "Spring-Boot-Layers-Index",
        text ->
            text.contains("- \"" + libraries + "\"")
                ? text
                : text.replaceFirst("\n", Matcher.quoteReplacement("\n  " + item)));
  }

  private void editIndex(String attribute, UnaryOperator<String> edit) throws IOException {
    String name = get(attribute);
    if (container.names().contains(name)) {
      String text = new String(container.read(name), UTF_8);
      String ended = text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
      changes.put(container, name, edit.apply(ended).getBytes(UTF_8));
    }
  }

  /** Comes last, since a signed jar loses its signature if anything in it has changed. */
  void finish() throws IOException {
    Manifest before = container.manifest();
    if (!(changes.isEmpty() && manifest.equals(before)) && Signatures.arePresentIn(container)) {
      Signatures.drop(container, manifest, changes);
    }
    if (!manifest.equals(before)) {
      // Without this attribute, the others would not be written.
      manifest.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      manifest.write(text);
      changes.put(container, EntryNames.MANIFEST, text.toByteArray());
    }
  }
}
