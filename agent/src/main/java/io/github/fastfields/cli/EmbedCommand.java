package io.github.fastfields.cli;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.offline.Embedding;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "embed",
    description = "Put the agent inside an executable jar, so that it needs no flag.")
final class EmbedCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "APP.jar", description = "A plain, shaded or Spring Boot jar.")
  private Path app = Path.of("");

  @Option(
      names = {"-o", "--out"},
      required = true,
      paramLabel = "FILE",
      description = "Required. The jar to write.")
  private Path file = Path.of("");

  @Option(
      names = "--options",
      paramLabel = "OPTIONS",
      description = "The agent's options, as in strict=true,report=sites.html.")
  private String options = "";

  @Option(
      names = "--enable-native-access",
      description = "Also silence the JDK's warning about native code, as Netty needs.")
  private boolean nativeAccess;

  @Option(names = "--drop-signatures", description = "Take a signed jar, and remove its signature.")
  private boolean dropSignatures;

  @Override
  public Integer call() throws IOException, URISyntaxException {
    // Wrong options would otherwise show only when the application starts.
    AgentOptions.checkSyntax(options);
    Path agentJar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> notes =
        new Embedding(agentJar, options, nativeAccess, dropSignatures).write(app, file);
    PrintWriter out = spec.commandLine().getOut();
    out.println(Words.printable("Output: " + file.toAbsolutePath().normalize()));
    notes.forEach(note -> out.println(Words.printable(note)));
    out.println(
        "Only java -jar starts the agent, and only on a JDK with the module java.instrument.");
    out.println("Run it:");
    out.println(Words.printable("  " + Shell.command(List.of("java", "-jar", file.toString()))));
    return Main.DONE;
  }
}
