package io.github.fastfields.report;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reports for tests. */
final class Samples {
  static final String NATIVE = "--enable-native-access=ALL-UNNAMED";
  static final Reason REFLECTION =
      new Reason("reflection", "It calls Unsafe by reflection.", "Use the agent.");

  private Samples() {}

  static Site site(String origin, String className, String method, int line, Decision decision) {
    return new Site(
        origin, className, method, "()V", "Source.java", line, RuleId.UNSAFE, line, decision);
  }

  static Site direct(String origin, String className, int line) {
    String field = className + ".state";
    Decision decision = Decision.direct("getInt", field, "U.getInt(this, STATE)", "this.state");
    return site(origin, className, "read", line, decision);
  }

  static Site linked(String origin, String className, int line, String operation) {
    Decision decision = Decision.linked(operation, null, "U." + operation + "(x)", "h.get(x)");
    return site(origin, className, "access", line, decision);
  }

  static Site kept(String origin, String className, String method, int line) {
    Decision decision = Decision.kept("putLong", null, "U.putLong(a, v)", Reason.EXCLUDED);
    return site(origin, className, method, line, decision);
  }

  static Site keptFence(String origin) {
    Decision decision = Decision.kept("loadFence", null, "U.loadFence()", Reason.EXCLUDED);
    return new Site(origin, "f.Fenced", "sync", "()V", null, 0, RuleId.FENCE, 0, decision);
  }

  static Run.LastResort lastResort(Site site, String cause) {
    return new Run.LastResort(
        site.className(),
        site.index(),
        site.method(),
        site.line(),
        site.decision().operation(),
        "byte[]",
        cause,
        "Java has no equivalent.",
        "Use a direct buffer.",
        7,
        false);
  }

  static Run run(List<Run.Link> links, List<Run.LastResort> lastResorts, List<Run.NetCall> calls) {
    return new Run("25.0.3", "warn", false, true, false, links, lastResorts, calls, List.of());
  }

  /** A last resort by reflection, in a class of {@code indirect.jar}. */
  static Run.LastResort withoutSite(String className, String cause, boolean permitted) {
    return new Run.LastResort(
        className,
        Run.NO_SITE,
        "free",
        3,
        "invokeCleaner",
        "a buffer",
        cause,
        "Text.",
        "Remedy.",
        2,
        false,
        permitted,
        "indirect.jar",
        "app.Main.main(Main.java:9)",
        1);
  }

  /** Two callers of one wrapper, which take the last resort for different reasons. */
  static Report twoCallersOfAWrapper() {
    Site site = linked("wrappers-1.0.jar", "w.Platform", 30, "getInt");
    List<Run.LastResort> uses =
        List.of(
            calledFrom(site, "byte[]", "Past the end.", "z.Hash.of(Hash.java:2)"),
            calledFrom(site, "a.Row.bits", "Part of a field.", "a.Row.low(Row.java:1)"));
    return ran(run(List.of(), uses, List.of()), site);
  }

  private static Run.LastResort calledFrom(Site site, String subject, String text, String caller) {
    return new Run.LastResort(
        site.className(),
        site.index(),
        site.method(),
        site.line(),
        site.decision().operation(),
        subject,
        "not-one-field-or-element",
        text,
        "Remedy.",
        1,
        false,
        false,
        site.origin(),
        caller,
        1);
  }

  static Run strictRun(
      List<Run.LastResort> uses,
      List<Run.NetCall> calls,
      List<String> permit,
      List<String> unused) {
    return new Run(
        "25.0.3", "deny", true, false, true, List.of(), uses, calls, List.of(), true, permit,
        unused, 1);
  }

  static Report ran(Run run, Site... sites) {
    return new Report(List.of(), List.of(sites), List.of(), run);
  }

  /** A strict run with a permitted last resort, an unused permit, a served call and a remark. */
  static Report permitted() {
    Run run =
        strictRun(
            List.of(withoutSite("i.Cleaner$1", "invoke-cleaner", true)),
            List.of(
                new Run.NetCall(
                    "indirect.jar", "i.Reader", "read", 4, "getInt", 5, Run.Handling.SERVED, 1)),
            List.of("invoke-cleaner", "never.Used"),
            List.of("never.Used"));
    Input.Notice remark =
        new Input.Notice("i.Parker", Input.Notice.DEPRECATED_MEMBER, "park, unpark");
    return new Report(
        List.of(new Input("indirect.jar", null, List.of(), List.of(remark))),
        List.of(),
        List.of(),
        run);
  }

  static Report scan(Site... sites) {
    return new Report(List.of(), List.of(sites), List.of(), null);
  }

  /** One jar for each verdict, and one of each thing that a report can hold. */
  static Report everything() {
    Site atomic = linked("lib/buffers-2.0.jar", "b.Buffer", 30, "compareAndSwapLong");
    Site address = linked("lib/memory.jar", "m.Memory", 12, "getLong");
    return new Report(
        List.of(
            new Input("lib/queues-1.0.jar", "org.q:queues:1.0", List.of(), List.of()),
            new Input("lib/plain.jar", null, List.of(), List.of()),
            new Input(
                "lib/inject.jar",
                null,
                List.of(),
                List.of(new Input.Notice("i.Definer", REFLECTION)))),
        List.of(
            direct("lib/queues-1.0.jar", "q.Queue", 10),
            linked("lib/queues-1.0.jar", "q.Queue", 20, "getObject"),
            keptFence("lib/queues-1.0.jar"),
            atomic,
            kept("lib/buffers-2.0.jar", "b.Raw", "write", 40),
            address),
        List.of(new Failure("lib/broken.jar", "x.Broken", "It is malformed.", "Rebuild it.")),
        new Run(
            "25.0.3",
            "warn",
            false,
            true,
            false,
            List.of(
                new Run.Link("q.Queue", 20, List.of("q.Queue.head", "java.lang.Object[]"), true),
                new Run.Link("b.Buffer", 30, List.of("byte[]"), false)),
            List.of(
                lastResort(atomic, "wide-atomic"),
                lastResort(address, "native-access-not-enabled")),
            List.of(new Run.NetCall("lib/inject.jar", "i.Definer", "define", 5, "getObject", 3)),
            List.of("getObject")));
  }

  /** Every name is {@code name}. */
  static Report named(String name) {
    Reason reason = new Reason("code", name, name);
    Decision decision = Decision.kept("putLong", name, name, reason);
    Site site = new Site(name, name, name, name, name, 1, RuleId.UNSAFE, 0, decision);
    return new Report(
        List.of(new Input(name, name, List.of(name), List.of(new Input.Notice(name, reason)))),
        List.of(site),
        List.of(new Failure(name, name, name, name)),
        run(
            List.of(new Run.Link(name, 0, List.of(name), false)),
            List.of(lastResort(site, "native-access-not-enabled")),
            List.of(new Run.NetCall(name, name, name, 2, name, 1))));
  }

  /** Every third jar has no sites, and one site in a hundred is kept. */
  static Report large(int jars, int sitesPerJar) {
    List<Input> inputs = new ArrayList<>();
    List<Site> sites = new ArrayList<>();
    for (int jar = 0; jar < jars; jar++) {
      String origin = "/repository/a-library-with-quite-a-long-name-" + jar + ".0.0.Final.jar";
      inputs.add(new Input(origin, null, jar == 1 ? List.of(NATIVE) : List.of(), List.of()));
      for (int i = 1; i <= sitesPerJar && jar % 3 != 0; i++) {
        String className = "org.example.library" + jar + ".internal.concurrent.Type" + i + "x";
        sites.add(i % 100 == 0 ? kept(origin, className, "put", i) : direct(origin, className, i));
      }
    }
    return new Report(inputs, sites, List.of(), null);
  }

  static String written(Report report, Path file) throws IOException {
    Reports.write(report, file);
    return Files.readString(file);
  }
}
