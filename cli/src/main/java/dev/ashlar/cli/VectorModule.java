package dev.ashlar.cli;

/**
 * Adds the Vector API to a JVM that has started without it.
 *
 * <p>With an incubator module on its command line, the JVM gives up linking classes ahead of time,
 * and a short query takes half as long again. So the launcher leaves the module out and opens the
 * JDK's own module loader to this class, which has no public counterpart.
 */
final class VectorModule {
  private VectorModule() {}

  static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException _) {
      // Started without the launcher: the scalar kernels give the same answers.
    }
  }
}
