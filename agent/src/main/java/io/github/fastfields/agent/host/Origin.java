package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.OriginNames;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/**
 * Where a class came from.
 *
 * @param name the path of a jar or folder, or else a URL, or where its loader came from
 * @param file that jar or folder, if it is one
 */
public record Origin(String name, @Nullable File file) {
  private record Recent(WeakReference<ProtectionDomain> domain, Origin origin) {}

  /** The last class's origin, which the next one usually shares. */
  private static volatile @Nullable Recent recent;

  public static Origin of(Class<?> type) {
    return of(type.getClassLoader(), type.getProtectionDomain());
  }

  public static Origin of(@Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    Recent last = recent;
    if (last != null && domain != null && last.domain().refersTo(domain)) {
      return last.origin();
    }
    Origin origin = find(loader, domain);
    recent = new Recent(new WeakReference<>(domain), origin);
    return origin;
  }

  private static Origin find(@Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null) {
      return new Origin(nameOfDefiner(loader), null);
    }
    if (!location.getProtocol().equals("file")) {
      // Not toString(), which would run the application's URL handler.
      return new Origin(location.getProtocol() + ":" + location.getPath(), null);
    }
    File file = fileAt(location);
    return new Origin(file.getPath(), file);
  }

  /** A library that generates or unpacks classes does so in a loader from its own jar. */
  private static String nameOfDefiner(@Nullable ClassLoader loader) {
    Class<?> definer = loader == null ? null : loader.getClass();
    if (definer == null || definer.getClassLoader() == null) {
      return OriginNames.DEFINED_BY + (definer == null ? "the boot loader" : definer.getName());
    }
    return find(definer.getClassLoader(), definer.getProtectionDomain()).name();
  }

  private static File fileAt(URL location) {
    try {
      // Not toURI(), which would run the application's URL handler.
      return new File(new URI("file:" + location.getPath()));
    } catch (URISyntaxException | IllegalArgumentException notEscaped) {
      return new File(location.getPath());
    }
  }
}
