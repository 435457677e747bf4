package io.github.fastfields.offline.files;

import io.github.fastfields.transformers.model.Reason;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/** The signature of a jar, which any change to its entries would break. */
public final class Signatures {
  public static final Reason SIGNED =
      new Reason(
          "signed-jar",
          "The jar is signed, and a changed class would break the signature.",
          "Rewrite it with --drop-signatures (in Maven, dropSignatures) and sign it again, or use"
              + " the agent.");

  private static final Pattern SIGNATURE_FILE =
      Pattern.compile("(?i)META-INF/([^/]+\\.(SF|RSA|DSA|EC)|SIG-[^/]+)");

  private Signatures() {}

  /** The JVM takes a jar for unsigned unless it has both a signature file and its block. */
  public static boolean arePresentIn(Container jar) {
    return jar instanceof Archive
        && jar.names().stream()
                .filter(name -> SIGNATURE_FILE.matcher(name).matches())
                .map(name -> EntryNames.endsWith(name, ".SF"))
                .distinct()
                .count()
            == 2;
  }

  public static void drop(Container jar, Manifest manifest, Changes changes) {
    jar.names().stream()
        .filter(name -> SIGNATURE_FILE.matcher(name).matches())
        .forEach(changes::remove);
    for (var section : manifest.getEntries().values()) {
      section.keySet().removeIf(key -> EntryNames.endsWith(key.toString(), "-Digest"));
    }
    manifest.getEntries().values().removeIf(section -> section.isEmpty());
  }
}
