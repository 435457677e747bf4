package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Adds to a container what its rewritten classes need: the runtime, and entries that name it. */
final class Packaging {
  private final Container container;
  private final Findings found;
  private final Traits traits;
  private final Changes changes;
  private final Manifest manifest;
  private final boolean frozen;

  Packaging(Container container, Findings found, boolean dropSignatures) throws IOException {
    this.container = container;
    this.found = found;
    traits = found.traits();
    changes = found.changes();
    manifest = container.manifest();
    frozen = traits.isSigned() && !dropSignatures;
  }

  /** For a nested archive, which nobody starts with {@code java -jar}. */
  void asLibrary() throws IOException {
    if (!frozen) {
      ModuleInfo.requireRuntime(container, found);
      addToLibraries(List.of(found));
      finish();
    }
  }

  /**
   * For a unit, which if it is executable must run with no flag and no other file.
   *
   * @param reached this unit and the others that it loads classes from
   * @param runtimeUrl where the runtime's jar lies, if it is to be named and not taken in
   */
  void asApplication(List<Findings> reached, @Nullable String runtimeUrl) throws IOException {
    if (frozen) {
      return;
    }
    ModuleInfo.requireRuntime(container, found);
    addToLibraries(reached);
    Needs needs = reached.stream().map(Findings::needs).reduce(new Needs(), Needs::add);
    if (traits.mainClass() != null && needs.runtime) {
      addWords("Add-Opens", needs.opens);
      if (needs.nativeAccess) {
        manifest.getMainAttributes().putValue("Enable-Native-Access", Needs.CLASS_PATH_CODE);
      }
      if (traits.libraries() == null || found.inspection().launcherNeedsRuntime()) {
        addToClassPath(runtimeUrl);
      }
    }
    finish();
  }

  private void addToClassPath(@Nullable String runtimeUrl) throws IOException {
    if (traits.classPath().stream().anyMatch(url -> url.endsWith(Rewrite.RUNTIME_JAR))) {
      return;
    }
    if (runtimeUrl != null && !traits.hasRuntime()) {
      addWords("Class-Path", List.of(runtimeUrl));
      return;
    }
    ModuleInfo.edit(container, found);
    for (Map.Entry<String, byte[]> entry : RuntimeJar.classes().entrySet()) {
      changes.put(container, entry.getKey(), entry.getValue());
    }
  }

  private void addToLibraries(List<Findings> reached) throws IOException {
    List<Findings> all = reached.stream().flatMap(Findings::withNested).toList();
    String jar = traits.libraries() + Rewrite.RUNTIME_JAR;
    if (traits.libraries() == null
        || container.names().contains(jar)
        || all.stream().noneMatch(each -> each.ownNeeds().runtime)
        || all.stream().anyMatch(this::isRuntimeAmongLibraries)) {
      return;
    }
    changes.put(container, jar, RuntimeJar.bytes());
    // Spring Boot's tools take an application apart by these two lists.
    String item = "- \"" + jar + "\"\n";
    editIndex("Spring-Boot-Classpath-Index", text -> text + item);
    editIndex(
        "Spring-Boot-Layers-Index",
        text ->
            text.contains("- \"" + traits.libraries() + "\"")
                ? text
                : text.replaceFirst("\n", Matcher.quoteReplacement("\n  " + item)));
  }

  /** Whether the application already depends on the runtime. */
  private boolean isRuntimeAmongLibraries(Findings jar) {
    String origin = jar.traits().origin().replace('\\', '/');
    return jar.traits().hasRuntime()
        && EntryNames.folderOf(origin).endsWith("/" + traits.libraries());
  }

  private void editIndex(String attribute, UnaryOperator<String> edit) throws IOException {
    String name = manifest.getMainAttributes().getValue(attribute);
    if (name != null && container.names().contains(name)) {
      String text = new String(container.read(name), UTF_8);
      String ended = text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
      changes.put(container, name, edit.apply(ended).getBytes(UTF_8));
    }
  }

  private void addWords(String attribute, Collection<String> more) {
    Attributes attributes = manifest.getMainAttributes();
    Set<String> words = new LinkedHashSet<>(Traits.words(attributes.getValue(attribute)));
    if (words.addAll(more)) {
      attributes.putValue(attribute, String.join(" ", words));
    }
  }

  private void finish() throws IOException {
    Manifest before = container.manifest();
    if (traits.isSigned() && !(changes.isEmpty() && manifest.equals(before))) {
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
