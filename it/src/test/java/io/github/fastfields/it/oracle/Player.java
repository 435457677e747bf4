package io.github.fastfields.it.oracle;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Runs in a forked JVM: plays each scenario on standard input, and answers with what it saw. */
final class Player {
  /**
   * A scenario with the folder of its classes.
   *
   * @param feignsRefusal whether to stand in for a JDK that refuses the last resort
   */
  record Request(Scenario scenario, File classes, boolean feignsRefusal) implements Serializable {}

  /** The outcome of each step in each round, and then the contents of memory. */
  record Answer(List<String> outcomes, List<String> memory) implements Serializable {}

  private Player() {}

  public static void main(String[] arguments) throws Exception {
    ObjectOutputStream answers = new ObjectOutputStream(new BufferedOutputStream(System.out));
    answers.flush();
    ObjectInputStream requests = new ObjectInputStream(System.in);
    try {
      while (true) {
        answers.writeObject(play((Request) requests.readObject()));
        answers.reset();
        answers.flush();
      }
    } catch (EOFException noMoreRequests) {
      answers.close();
    }
  }

  private static Answer play(Request request) throws IOException, ReflectiveOperationException {
    Scenario scenario = request.scenario();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {request.classes().toURI().toURL()})) {
      World world = new World(scenario.hierarchy(), loader);
      List<String> outcomes = new ArrayList<>();
      for (; world.round() < scenario.rounds(); world.nextRound()) {
        for (Step step : scenario.steps()) {
          boolean refused = step.lastResort() && request.feignsRefusal();
          outcomes.add(
              refused ? UnsupportedOperationException.class.getName() : world.outcomeOf(step));
        }
      }
      return new Answer(outcomes, world.finish());
    }
  }
}
