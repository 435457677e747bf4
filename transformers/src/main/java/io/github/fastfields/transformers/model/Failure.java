package io.github.fastfields.transformers.model;

/** A class that could not be read, or that was left without a rule that failed on it. */
public record Failure(String origin, String className, String cause, String remedy) {}
