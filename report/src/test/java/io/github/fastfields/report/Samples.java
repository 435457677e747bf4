package io.github.fastfields.report;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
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

  static Call lastResort(Site site, String cause) {
    Reason why = new Reason(cause, "Java has no equivalent.", "Use a direct buffer.");
    return access(site, why, "byte[]", Call.End.ON_UNSAFE, null, 7);
  }

  static Call access(
      Site site, Reason cause, String subject, Call.End end, String caller, long count) {
    return new Call(placeOf(site), site.index(), cause, subject, end, caller, count, 1);
  }

  static Run.Link link(Site site, String... met) {
    return new Run.Link(placeOf(site), site.index(), List.of(met), met.length > 1);
  }

  private static CodeLocation placeOf(Site site) {
    return new CodeLocation(
        site.origin(),
        site.className(),
        site.method(),
        null,
        site.line(),
        site.decision().operation());
  }

  /** A call that has no rewritten site. */
  static Call indirect(
      String origin,
      String className,
      String method,
      int line,
      String operation,
      long count,
      Call.End end) {
    return new Call(
        new CodeLocation(origin, className, method, null, line, operation),
        Call.NO_SITE,
        null,
        "",
        end,
        null,
        count,
        1);
  }

  /** A last resort by reflection, in a class of {@code indirect.jar}. */
  static Call withoutSite(String className, String cause, boolean permitted) {
    return new Call(
        new CodeLocation("indirect.jar", className, "free", null, 3, "invokeCleaner"),
        Call.NO_SITE,
        new Reason(cause, "Text.", "Remedy."),
        "a buffer",
        permitted ? Call.End.PERMITTED : Call.End.ON_UNSAFE,
        "app.Main.main(Main.java:9)",
        2,
        1);
  }

  /** Two callers of one wrapper, which take the last resort for different reasons. */
  static Report twoCallersOfAWrapper() {
    Site site = linked("wrappers-1.0.jar", "w.Platform", 30, "getInt");
    String cause = "not-one-field-or-element";
    return jvm()
        .calls(
            access(
                site,
                new Reason(cause, "Past the end.", "Remedy."),
                "byte[]",
                Call.End.ON_UNSAFE,
                "z.Hash.of(Hash.java:2)",
                1),
            access(
                site,
                new Reason(cause, "Part of a field.", "Remedy."),
                "a.Row.bits",
                Call.End.ON_UNSAFE,
                "a.Row.low(Row.java:1)",
                1))
        .report(site);
  }

  /** An observing run on JDK 25, with an id of its own. */
  static SampleRun jvm() {
    return new SampleRun();
  }

  /** A strict run with a permitted last resort, an unused permit, a served call and a remark. */
  static Report permitted() {
    Run run =
        jvm()
            .strict(List.of("invoke-cleaner", "never.Used"), List.of("never.Used"))
            .calls(
                withoutSite("i.Cleaner$1", "invoke-cleaner", true),
                indirect("indirect.jar", "i.Reader", "read", 4, "getInt", 5, Call.End.CHECKED))
            .run();
    Input.Notice remark =
        new Input.Notice("i.Parker", Input.Notice.DEPRECATED_MEMBER, "park, unpark");
    return new Report(
        List.of(new Input("indirect.jar", null, List.of(), List.of(remark))),
        List.of(),
        List.of(),
        run);
  }

  /** A run with a probable bug, a flat field, a final field, and folded classes. */
  static Report onALaterJdk() {
    Site bug = linked("db-9.jar", "d.Store", 1, "putBoolean");
    Site flat = linked("codec.jar", "c.Codec", 2, "getObject");
    Site finals = linked("codec.jar", "c.Codec", 3, "putInt");
    Site folded =
        site(
            "gen.jar",
            "g.Proxy*",
            "",
            0,
            Decision.linked("invokeCleaner", null, "U.invokeCleaner(b)", "the same"));
    return jvm()
        .calls(
            access(
                bug,
                new Reason(
                    "probable-bug",
                    "A boolean is stored over d.Page.owner, of type Object.",
                    "Upgrade."),
                "d.Page.owner",
                Call.End.ON_UNSAFE,
                null,
                1),
            access(
                flat,
                new Reason("flat-field", "The field is flat.", "Keep the agent."),
                "a.Order.date",
                Call.End.CHECKED,
                null,
                2),
            access(
                finals,
                new Reason(
                    "final-field-from-26",
                    "It will also need --add-opens=java.base/java.util=ALL-UNNAMED.",
                    "Add the flag."),
                "a.Order.id",
                Call.End.CHECKED,
                null,
                3),
            lastResort(folded, "invoke-cleaner"),
            withoutSite("g.Proxy7", "invoke-cleaner", false))
        .folded(new Run.Folded(List.of("g.Proxy*"), 99_000))
        .report(bug, flat, finals, folded);
  }

  static Report scan(Site... sites) {
    return new Report(List.of(), List.of(sites), List.of(), null);
  }

  /** One jar for each state, and one of each thing that a report can hold. */
  static Report everything() {
    Site queue = linked("lib/queues-1.0.jar", "q.Queue", 20, "getObject");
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
            queue,
            keptFence("lib/queues-1.0.jar"),
            atomic,
            kept("lib/buffers-2.0.jar", "b.Raw", "write", 40),
            address),
        List.of(new Failure("lib/broken.jar", "x.Broken", "It is malformed.", "Rebuild it.")),
        jvm()
            .links(link(queue, "q.Queue.head", "java.lang.Object[]"), link(atomic, "byte[]"))
            .calls(
                lastResort(atomic, "wide-atomic"),
                lastResort(address, "native-access-not-enabled"),
                indirect(
                    "lib/inject.jar", "i.Definer", "define", 5, "getObject", 3, Call.End.ON_UNSAFE))
            .unwatched("getObject")
            .run());
  }

  /** Every name is {@code name}. */
  static Report named(String name) {
    Reason reason = new Reason("code", name, name);
    Decision decision = Decision.kept("putLong", name, name, reason);
    Site site = new Site(name, name, name, name, name, 1, RuleId.UNSAFE, 0, decision);
    return new Report(
        List.of(
            new Input(
                name,
                name,
                List.of(name),
                List.of(new Input.Notice(name, reason)),
                null,
                List.of(name))),
        List.of(site),
        List.of(new Failure(name, name, name, name)),
        jvm()
            .links(link(site, name))
            .calls(
                lastResort(site, "native-access-not-enabled"),
                indirect(name, name, name, 2, name, 1, Call.End.ON_UNSAFE))
            .run());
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
