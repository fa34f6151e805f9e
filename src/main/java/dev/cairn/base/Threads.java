package dev.cairn.base;

/** Threads that never keep the process alive. */
public final class Threads {
  private Threads() {}

  public static void inBackground(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
