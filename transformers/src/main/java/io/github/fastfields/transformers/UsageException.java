package io.github.fastfields.transformers;

/** Wrong options. The message is one line that names the cause and what is valid. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
