package io.github.fastfields.transformers.model;

/** A class that could not be read or rewritten, and so stays as it was. */
public record Failure(String origin, String className, String cause, String remedy) {}
