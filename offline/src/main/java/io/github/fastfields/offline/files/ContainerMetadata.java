package io.github.fastfields.offline.files;

import io.github.fastfields.report.model.Coordinates;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * What kind of thing a container is, as its manifest and the names of its entries tell.
 *
 * @param mainClass what {@code java -jar} starts; null for a folder
 * @param classPath the URLs of its manifest's {@code Class-Path}
 * @param libraries the folder from which its launcher or server loads jars
 * @param holdsOnlyJars whether it is a folder or a zip file of jars, with no classes of its own
 * @param hasScripts whether it seems to have start scripts, as a server's distribution has
 * @param startsAgent whether its manifest names the agent that {@code embed} adds
 */
public record ContainerMetadata(
    String origin,
    @Nullable String coordinates,
    @Nullable String mainClass,
    List<String> classPath,
    @Nullable String libraries,
    boolean holdsOnlyJars,
    boolean hasScripts,
    boolean startsAgent,
    boolean hasRuntime,
    boolean hasFirstRuntime,
    boolean isSigned,
    boolean isExplicitModule,
    boolean hasModuleName) {

  private static final String EAR_DESCRIPTOR = "META-INF/application.xml";
  private static final Pattern SCRIPT =
      Pattern.compile("(?is)(.*/)?s?bin/[^/.]+|.*\\.(sh|bat|cmd)");

  public static ContainerMetadata of(Container container) throws IOException {
    Attributes manifest = container.manifest().getMainAttributes();
    boolean isArchive = container instanceof Archive;
    boolean hasClasses = container.names().stream().anyMatch(EntryNames::isClass);
    boolean isMultiRelease = container.isMultiRelease();
    boolean isExplicitModule =
        container.names().stream()
            .filter(EntryNames::isModuleInfo)
            .anyMatch(name -> isMultiRelease || ClassRoots.versionOf(name) == 0);
    boolean holdsOnlyJars =
        (!isArchive || EntryNames.endsWith(container.origin(), ".zip"))
            && !hasClasses
            && container.names().stream().anyMatch(EntryNames::isArchive);
    return new ContainerMetadata(
        container.origin(),
        coordinatesOf(container),
        isArchive ? manifest.getValue(Attributes.Name.MAIN_CLASS) : null,
        isArchive ? words(manifest.getValue(Attributes.Name.CLASS_PATH)) : List.of(),
        librariesOf(container, manifest),
        holdsOnlyJars,
        holdsOnlyJars && container.names().stream().anyMatch(SCRIPT.asMatchPredicate()),
        OwnFiles.EMBEDDED_AGENT
            .replace('/', '.')
            .equals(manifest.getValue(OwnFiles.LAUNCHER_AGENT)),
        RuntimeJar.isIn(container),
        RuntimeJar.firstIsIn(container),
        Signatures.arePresentIn(container),
        isExplicitModule,
        isExplicitModule || manifest.getValue("Automatic-Module-Name") != null);
  }

  public boolean isEar() {
    return EntryNames.endsWith(origin, ".ear");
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

  private static @Nullable String librariesOf(Container container, Attributes manifest)
      throws IOException {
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
    return EntryNames.endsWith(container.origin(), ".ear") ? librariesOfEar(container) : null;
  }

  /** An empty {@code library-directory} means that the ear has none. */
  private static @Nullable String librariesOfEar(Container ear) throws IOException {
    if (!ear.names().contains(EAR_DESCRIPTOR)) {
      return "lib/";
    }
    try {
      XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      XMLStreamReader xml =
          factory.createXMLStreamReader(new ByteArrayInputStream(ear.read(EAR_DESCRIPTOR)));
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT
            && xml.getLocalName().equals("library-directory")) {
          String folder = xml.getElementText().strip().replaceAll("^(\\.?/)+|/+$", "");
          return folder.isEmpty() || EntryNames.escapes(folder) ? null : folder + "/";
        }
      }
      return "lib/";
    } catch (XMLStreamException malformed) {
      // With no folder to rely on, each jar that needs the runtime gets it.
      return null;
    }
  }
}
