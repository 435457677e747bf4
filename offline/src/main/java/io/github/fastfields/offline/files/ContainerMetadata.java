package io.github.fastfields.offline.files;

import io.github.fastfields.report.model.Coordinates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/**
 * What kind of thing a container is, as its manifest and the names of its entries tell.
 *
 * @param mainClass what {@code java -jar} starts; null for a folder
 * @param classPath the URLs of its manifest's {@code Class-Path}
 * @param libraries the folder from which its launcher or server loads jars
 */
public record ContainerMetadata(
    String origin,
    @Nullable String coordinates,
    @Nullable String mainClass,
    List<String> classPath,
    @Nullable String libraries,
    boolean isFolderOfJars,
    boolean hasRuntime,
    boolean isSigned,
    boolean isExplicitModule,
    boolean hasModuleName) {

  public static ContainerMetadata of(Container container) throws IOException {
    Attributes manifest = container.manifest().getMainAttributes();
    boolean isArchive = container instanceof Archive;
    boolean hasClasses = container.names().stream().anyMatch(EntryNames::isClass);
    boolean isExplicitModule = container.names().stream().anyMatch(EntryNames::isModuleInfo);
    return new ContainerMetadata(
        container.origin(),
        coordinatesOf(container),
        isArchive ? manifest.getValue(Attributes.Name.MAIN_CLASS) : null,
        isArchive ? words(manifest.getValue(Attributes.Name.CLASS_PATH)) : List.of(),
        librariesOf(container, manifest),
        !isArchive && !hasClasses && container.names().stream().anyMatch(EntryNames::isArchive),
        RuntimeJar.isIn(container),
        isArchive && Signatures.arePresentIn(container),
        isExplicitModule,
        isExplicitModule || manifest.getValue("Automatic-Module-Name") != null);
  }

  /** The items of a manifest attribute that is a list. */
  public static List<String> words(@Nullable String value) {
    return value == null || value.isBlank() ? List.of() : List.of(value.strip().split("\\s+"));
  }

  private static @Nullable String coordinatesOf(Container container) throws IOException {
    List<byte[]> poms = new ArrayList<>();
    for (String name : container.names()) {
      if (name.endsWith(".properties")
          && Coordinates.isPomProperties(name)
          && container.size(name) < Limits.POM_BYTES) {
        poms.add(container.read(name));
      }
    }
    return Coordinates.of(container.origin(), poms);
  }

  private static @Nullable String librariesOf(Container container, Attributes manifest) {
    String declared = manifest.getValue("Spring-Boot-Lib");
    if (declared != null && !declared.isBlank() && !EntryNames.escapes(declared)) {
      return declared.endsWith("/") ? declared : declared + "/";
    }
    for (String top : List.of("BOOT-INF/", "WEB-INF/")) {
      String classes = top + "classes/";
      String libraries = top + "lib/";
      if (container.names().stream()
          .anyMatch(name -> name.startsWith(classes) || name.startsWith(libraries))) {
        return libraries;
      }
    }
    return EntryNames.endsWith(container.origin(), ".ear") ? "lib/" : null;
  }
}
