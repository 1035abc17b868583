//! The names of the evaluable functions.

macro_rules! functions {
    ($($function:ident = $($name:literal)|+ / $arity:literal,)*) => {
        /// What an evaluable functor computes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Function { $($function,)* }

        impl Function {
            pub const NAMES: &[(&str, usize)] = &[$($(($name, $arity),)+)*];

            pub fn named(name: &str, arity: usize) -> Option<Function> {
                match (name, arity) {
                    $(($($name)|+, $arity) => Some(Function::$function),)*
                    _ => None,
                }
            }

            pub(super) fn name(self) -> &'static str {
                match self { $(Function::$function => [$($name),+][0],)* }
            }
        }
    };
}

functions! {
    Add = "+" | "plus" / 2,
    Subtract = "-" / 2,
    Multiply = "*" / 2,
    Divide = "/" / 2,
    ExactDivide = "rdiv" / 2,
    IntDivide = "//" / 2,
    Mod = "mod" / 2,
    Rem = "rem" / 2,
    FloorDivide = "div" / 2,
    BitAnd = "/\\" / 2,
    BitOr = "\\/" / 2,
    BitXor = "xor" / 2,
    ShiftLeft = "<<" / 2,
    ShiftRight = ">>" / 2,
    Min = "min" / 2,
    Max = "max" / 2,
    Power = "**" / 2,
    IntPower = "^" / 2,
    Gcd = "gcd" / 2,
    Lcm = "lcm" / 2,
    GetBit = "getbit" / 2,
    Atan2 = "atan2" | "atan" / 2,
    LogBase = "log" / 2,
    CopySign = "copysign" / 2,
    NextToward = "nexttoward" / 2,
    PowerMod = "powm" / 3,
    Negate = "-" / 1,
    Identity = "+" | "eval" / 1,
    Abs = "abs" / 1,
    Signum = "sign" / 1,
    Successor = "succ" / 1,
    BitNot = "\\" / 1,
    Msb = "msb" / 1,
    Lsb = "lsb" / 1,
    PopCount = "popcount" / 1,
    Random = "random" / 1,
    Float = "float" / 1,
    Rational = "rational" / 1,
    Rationalize = "rationalize" / 1,
    Numerator = "numerator" / 1,
    Denominator = "denominator" / 1,
    Round = "round" | "integer" / 1,
    Truncate = "truncate" | "trunc" / 1,
    Floor = "floor" / 1,
    Ceiling = "ceiling" | "ceil" / 1,
    IntegerPart = "float_integer_part" / 1,
    FractionalPart = "float_fractional_part" / 1,
    Sqrt = "sqrt" / 1,
    Exp = "exp" / 1,
    Log = "log" / 1,
    Log2 = "log2" / 1,
    Log10 = "log10" / 1,
    Sin = "sin" / 1,
    Cos = "cos" / 1,
    Tan = "tan" / 1,
    Cot = "cot" / 1,
    Asin = "asin" / 1,
    Acos = "acos" / 1,
    Atan = "atan" / 1,
    Acot = "acot" / 1,
    Sinh = "sinh" / 1,
    Cosh = "cosh" / 1,
    Tanh = "tanh" / 1,
    Asinh = "asinh" / 1,
    Acosh = "acosh" / 1,
    Atanh = "atanh" / 1,
    Acoth = "acoth" / 1,
    Erf = "erf" / 1,
    Erfc = "erfc" / 1,
    LogGamma = "lgamma" / 1,
    Pi = "pi" / 0,
    E = "e" / 0,
    Infinity = "inf" | "infinite" / 0,
    NotANumber = "nan" / 0,
    Epsilon = "epsilon" / 0,
    MaxInteger = "max_integer" / 0,
    MinInteger = "min_integer" / 0,
    MaxTaggedInteger = "max_tagged_integer" / 0,
    MinTaggedInteger = "min_tagged_integer" / 0,
    RandomFloat = "random_float" / 0,
    CpuTime = "cputime" / 0,
    RealTime = "realtime" / 0,
}
