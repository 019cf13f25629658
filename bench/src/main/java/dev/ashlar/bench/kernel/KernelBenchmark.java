package dev.ashlar.bench.kernel;

import dev.ashlar.core.kernel.BitPacking;
import dev.ashlar.core.kernel.Kernels;
import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.core.kernel.ScalarKernels;
import dev.ashlar.core.vector.Batch;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for each value of one block. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Batch.MAX_ROWS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class KernelBenchmark {
  private static final int ROWS = Batch.MAX_ROWS;

  /** One of the twins, and plain values for it. */
  @State(Scope.Thread)
  public static class Twin {
    @Param({"scalar", "vector"})
    public String kind = "scalar";

    final long[] values = new SplittableRandom(1).longs(ROWS).toArray();
    Kernels kernels = new ScalarKernels();

    @Setup
    public void choose() {
      if (kind.equals("vector")) {
        kernels = Kernels.simd().orElseThrow();
      }
    }
  }

  /** One block of packed values. */
  @State(Scope.Thread)
  public static class Packed {
    @Param({"3", "13", "27"})
    public int bits;

    final long[] words = new long[ROWS];
    final long[] bitmap = new long[ROWS / Long.SIZE];

    @Setup
    public void pack() {
      long[] values = new SplittableRandom(2).longs(ROWS, 0, 1L << bits).toArray();

      BitPacking.pack(values, ROWS, 0, bits, words);
    }
  }

  /** Room for results. */
  @State(Scope.Thread)
  public static class Target {
    final long[] values = new long[ROWS];
  }

  @Benchmark
  public long[] unpack(Twin twin, Packed packed) {
    twin.kernels.unpack(packed.words, packed.bits, ROWS, 0, twin.values);
    return twin.values;
  }

  /** Keeps about half of the rows. */
  @Benchmark
  public long[] keepBetween(Twin twin, Packed packed) {
    long quarter = (1L << packed.bits) / 4;
    Arrays.fill(packed.bitmap, -1L);
    twin.kernels.keepBetween(
        packed.words, packed.bits, ROWS, quarter, 3 * quarter - 1, packed.bitmap);
    return packed.bitmap;
  }

  @Benchmark
  public long[] spread(Twin twin, Target target) {
    twin.kernels.spread(twin.values, ROWS, 0, 1, target.values);
    return target.values;
  }

  @Benchmark
  public long sum(Twin twin) {
    return twin.kernels.sum(twin.values, ROWS, 0);
  }

  @Benchmark
  public LongRange range(Twin twin) {
    return twin.kernels.range(twin.values, ROWS);
  }
}
