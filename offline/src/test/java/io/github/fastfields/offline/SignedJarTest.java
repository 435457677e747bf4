package io.github.fastfields.offline;

import static io.github.fastfields.offline.Programs.fork;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.Signatures;
import io.github.fastfields.transformers.model.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignedJarTest extends Workspace {
  private static final String PASSWORD = "for-this-test";
  private static Path signed;
  private static Path signedWithoutSites;

  @BeforeAll
  static void sign(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    fork(
        "keytool",
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-keystore",
        keys,
        "-storepass",
        PASSWORD);
    signed = Zip.of(Programs.COUNTER).write(folder.resolve("signed.jar"));
    signedWithoutSites = Zip.of(Programs.APP).write(folder.resolve("plain.jar"));
    for (Path jar : List.of(signed, signedWithoutSites)) {
      fork("jarsigner", "-keystore", keys, "-storepass", PASSWORD, jar, "mykey");
    }
  }

  @Test
  void itIsLeftAloneAndItsSitesSayWhy() throws Exception {
    Rewrite rewrite = rewrite(signed);

    assertThat(out.resolve("signed.jar")).hasSameBinaryContentAs(signed);
    assertThat(runtime).doesNotExist();
    assertThat(rewrite.report().sites())
        .hasSize(2)
        .allMatch(site -> site.outcome() == Outcome.KEPT)
        .allMatch(site -> Signatures.SIGNED.equals(site.decision().reason()));
    assertThat(scan(signed)).isEqualTo(rewrite.report());
  }

  @Test
  void itIsLeftAloneInsideAWar() throws Exception {
    byte[] bytes = Files.readAllBytes(signed);
    Path war = new Zip().add("WEB-INF/lib/s.jar", bytes).write(home.resolve("a.war"));

    assertThat(rewrite(war).report().sites())
        .hasSize(2)
        .allMatch(at -> at.outcome() == Outcome.KEPT);
    assertThat(out.resolve("a.war")).hasSameBinaryContentAs(war);
  }

  @Test
  void onRequestItLosesItsSignatureIfItChanges() throws Exception {
    Rewrite rewrite =
        with(new Offline.Settings(false, false, true, false, List.of()))
            .rewrite(List.of(signed, signedWithoutSites), out);

    Path result = out.resolve("signed.jar");
    assertCounterIsRewritten(rewrite.report());
    assertThat(Programs.runCounter(result, runtime)).isEqualTo("count 42");
    assertThat(Zip.read(result).keySet())
        .filteredOn(name -> name.startsWith("META-INF/"))
        .containsExactly(EntryNames.MANIFEST);
    assertThat(Zip.text(result, EntryNames.MANIFEST)).doesNotContain("Digest");
    assertThat(out.resolve("plain.jar")).hasSameBinaryContentAs(signedWithoutSites);
  }
}
