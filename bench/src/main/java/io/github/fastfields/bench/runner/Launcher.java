package io.github.fastfields.bench.runner;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.bench.startup.MemoryProbe;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Runs a program to its end in a JVM of its own. */
record Launcher(Jdk jdk, Path workingFolder, Path logs) {

  /** What a JVM holds when its program has ended, after a full collection. */
  record Memory(long heap, long metaspace, long classes) {}

  /**
   * The floor for any agent: what the JVM itself spends on having one. Its class is generated,
   * since the JVM would find a compiled one on the program's class path, and never open the jar.
   */
  String emptyAgent() throws IOException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_PUBLIC, "EmptyAgent", null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "premain", "(Ljava/lang/String;)V", null, null);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 1);
    return "-javaagent:" + jarOf("EmptyAgent", writer.toByteArray());
  }

  String jacoco() {
    return "-javaagent:%s=append=false,destfile=%s"
        .formatted(Build.require(Build.target("jacoco-agent.jar")), logs.resolve("jacoco.exec"));
  }

  double millis(Program program, List<String> flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(jdk.java()));
    command.addAll(flags);
    command.addAll(List.of("-cp", program.classPath(), program.mainClass()));
    command.addAll(program.arguments());
    Path log = logs.resolve("startup-" + program.slug() + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingFolder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    long start = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    int status = process.waitFor();
    long elapsed = System.nanoTime() - start;
    if (status != 0) {
      throw new BenchException(
          "%s exited with %d under %s. See %s".formatted(program.name(), status, flags, log));
    }
    return elapsed / 1e6;
  }

  /** A run of its own, so that the probe costs the timed runs nothing. */
  Memory memory(Program program, List<String> flags) throws IOException, InterruptedException {
    Path file = logs.resolve("memory.txt");
    Files.deleteIfExists(file);
    List<String> arguments = new ArrayList<>(List.of(file.toString(), program.mainClass()));
    arguments.addAll(program.arguments());
    String classPath = program.classPath() + File.pathSeparator + jarOf(MemoryProbe.class);
    List<String> compacting = new ArrayList<>(flags);
    // Otherwise a full collection leaves some dead objects in place and counts them as used.
    compacting.add("-XX:MarkSweepDeadRatio=0");
    millis(
        new Program(program.name(), classPath, MemoryProbe.class.getName(), arguments), compacting);
    List<Long> figures = Files.readAllLines(file).stream().map(Long::valueOf).toList();
    return new Memory(figures.get(0), figures.get(1), figures.get(2));
  }

  /** A jar of this class alone, so that nothing else of the runner joins a program's class path. */
  private Path jarOf(Class<?> type) throws IOException {
    try (InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
      return jarOf(type.getName(), Objects.requireNonNull(bytes).readAllBytes());
    }
  }

  private Path jarOf(String className, byte[] bytes) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", className);
    Path file = logs.resolve(className + ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      jar.putNextEntry(new JarEntry(className.replace('.', '/') + ".class"));
      jar.write(bytes);
    }
    return file;
  }
}
