package dev.ashlar.engine.explain;

import dev.ashlar.exec.OperatorProfile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One operator, in words.
 *
 * @param subject what stands beside the name, such as a table; it may be empty
 * @param profile what it did, where the plan was run
 */
record PlanNode(
    String name,
    String subject,
    Map<String, String> details,
    @Nullable OperatorProfile profile,
    List<PlanNode> inputs) {}
