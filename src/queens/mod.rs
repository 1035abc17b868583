//! Native solvers for the queens puzzle. They know nothing of the engine.
