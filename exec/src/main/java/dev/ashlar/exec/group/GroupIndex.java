package dev.ashlar.exec.group;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.vector.LongVector;
import java.util.List;

/** Finds the group of a row of words. The strategies are listed on {@link GroupTable}. */
sealed interface GroupIndex permits ArrayIndex, PackedIndex, RowIndex {
  /**
   * Writes each row's group, and adds to its {@link GroupKeys} those that it has not met. Returns
   * false, having done nothing, if a row lies outside its {@link KeySpace}.
   */
  boolean assign(List<LongVector> words, int rows, int[] groups);

  long bytes();

  /** Returns the slots of a hash table that stays under half full for another batch. */
  static int hashCapacity(int groups) {
    if (groups > 1 << 27) {
      throw new AshlarException(SqlState.LIMIT_EXCEEDED, "one thread holds over 2^27 groups");
    }
    return Integer.highestOneBit(groups + 1) * 4;
  }
}
