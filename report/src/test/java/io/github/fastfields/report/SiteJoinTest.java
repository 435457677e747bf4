package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.indirect;
import static io.github.fastfields.report.Samples.jvm;
import static io.github.fastfields.report.Samples.kept;
import static io.github.fastfields.report.Samples.lastResort;
import static io.github.fastfields.report.Samples.linked;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.State;
import io.github.fastfields.transformers.model.Site;
import org.junit.jupiter.api.Test;

/** Which site a call belongs to, once a run has noted it. */
class SiteJoinTest {
  @Test
  void aLastResortAtAnUnlistedSiteIsNotLost() {
    assertThat(
            jvm()
                .calls(lastResort(linked("a.jar", "a.A", 1, "putInt"), "static-final"))
                .assess()
                .permit())
        .isEqualTo("static-final@a.A");
  }

  @Test
  void aLastResortBelongsToTheCopyOfTheClassThatTookIt() {
    Site took = linked("a.jar", "a.A", 1, "putInt");
    Site copy = linked("b.jar", "a.A", 1, "putInt");

    assertThat(
            jvm()
                .calls(lastResort(took, "ill-typed"))
                .assess(took, copy)
                .jarsThat(State.NEEDS_A_FIX))
        .extracting(Jar::name)
        .containsExactly("a.jar");
  }

  @Test
  void aKeptSiteThatRanThroughTheNetIsOneFinding() {
    Call call = indirect("a.jar", "a.A", "put", 1, "putLong", 9, Call.End.ON_UNSAFE);

    assertThat(jvm().calls(call).assess(kept("a.jar", "a.A", "put", 1)).findings).hasSize(1);
  }
}
