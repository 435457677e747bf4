package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Class loaders that hide the agent's classes, and read theirs from unusual places. */
class ContainersIT {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void springBootJar(Jdk jdk) throws Exception {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    ClassFiles.read(Jvm.jars("spring-boot-loader").get(0))
        .byName()
        .forEach((name, bytes) -> entries.put(name + ".class", bytes));
    entries.put("BOOT-INF/classes/", new byte[0]);
    entries.putAll(Shops.entriesOf("BOOT-INF/classes/", Shops.CLASSES));
    entries.put("BOOT-INF/lib/jctools.jar", Files.readAllBytes(Shops.JCTOOLS));
    Map<String, String> manifest =
        Map.of(
            "Main-Class",
            "org.springframework.boot.loader.launch.JarLauncher",
            "Start-Class",
            Shop.class.getName());
    Path jar = Shops.jar(folder.resolve("shop.jar"), manifest, entries);

    Output output = Output.of(Shops.strictly(Jvm.on(jdk), folder).command("-jar", jar.toString()));

    assertThat(output.silently()).isEqualTo(Shop.OUTPUT);
    assertThat(Shops.assertRewritten(folder).sites())
        .filteredOn(site -> site.get("class").startsWith("org.jctools"))
        .isNotEmpty()
        .allMatch(site -> site.get("origin").contains("BOOT-INF/lib/jctools.jar"));
  }

  /** Installs the bundles, and runs the last one before and after updating it. */
  static final class Equinox {
    public static void main(String[] arguments) throws Exception {
      Framework framework =
          ServiceLoader.load(FrameworkFactory.class)
              .findFirst()
              .orElseThrow()
              .newFramework(Map.of("org.osgi.framework.storage", arguments[0]));
      framework.start();
      BundleContext context = framework.getBundleContext();
      context.installBundle(arguments[1]);
      Bundle shop = context.installBundle(arguments[2]);
      for (int version = 0; version < 2; version++) {
        shop.start();
        shop.loadClass(arguments[3]).getMethod("main", String[].class).invoke(null, (Object) null);
        shop.update();
      }
      framework.stop();
      framework.waitForStop(0);
    }
  }

  @ParameterizedTest
  @EnumSource
  void osgiBundles(Jdk jdk) throws Exception {
    Map<String, String> manifest =
        Map.of(
            "Bundle-ManifestVersion", "2",
            "Bundle-SymbolicName", "shop",
            "Import-Package", "sun.misc, org.jctools.maps, org.jctools.queues");
    Path bundle =
        Shops.jar(folder.resolve("shop.jar"), manifest, Shops.entriesOf("", Shops.CLASSES));

    Output output =
        Shops.strictly(Jvm.on(jdk), folder)
            .libraries("org.eclipse.osgi")
            .run(
                Equinox.class,
                folder.resolve("storage").toString(),
                Shops.JCTOOLS.toUri().toString(),
                bundle.toUri().toString(),
                Shop.class.getName());

    assertThat(output.silently()).isEqualTo(Shop.OUTPUT.repeat(2));
    assertThat(Shops.assertRewritten(folder).outcomes("unsafe", "org.jctools")).contains("direct");
  }

  @ParameterizedTest
  @EnumSource
  void namedModulesThatOpenNothing(Jdk jdk) throws Exception {
    ClassWriter descriptor = new ClassWriter(0);
    descriptor.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = descriptor.visitModule("shop", 0, null);
    for (String required : List.of("java.base", "jdk.unsupported", "org.jctools.core")) {
      module.visitRequire(required, 0, null);
    }
    Map<String, byte[]> entries = Shops.entriesOf("", Shops.CLASSES);
    entries.put("module-info.class", descriptor.toByteArray());
    String modules =
        Shops.jar(folder.resolve("shop.jar"), Map.of(), entries)
            + File.pathSeparator
            + Shops.JCTOOLS;

    Output output =
        Output.of(
            Shops.strictly(Jvm.on(jdk), folder)
                .command("-p", modules, "-m", "shop/" + Shop.class.getName()));

    assertThat(output.silently()).isEqualTo(Shop.OUTPUT);
    assertThat(Shops.assertRewritten(folder).outcomes("unsafe", "org.jctools")).contains("direct");
  }
}
