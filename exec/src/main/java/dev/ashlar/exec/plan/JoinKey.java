package dev.ashlar.exec.plan;

import java.io.Serializable;

/**
 * An equality between the sides of a join. Both have one type, and each reads its own side's
 * columns, counted from 0.
 *
 * @param nullsMatch true for {@code IS NOT DISTINCT FROM}
 */
public record JoinKey(Expr left, Expr right, boolean nullsMatch) implements Serializable {}
