#include "compat/ptx/Syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/bit.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr unsigned deepestExpression = 64;
constexpr uint64_t mostNumberedRegisters = 4096;

bool startsName(char c) { return isAlpha(c) || c == '_' || c == '$' || c == '%'; }
bool continuesName(char c) { return isAlnum(c) || c == '_' || c == '$' || c == '.'; }

struct BinaryOperator {
  StringLiteral symbol;
  int precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

constexpr BinaryOperator binaryOperators[] = {
    {"|", 1, [](uint64_t a, uint64_t b) { return a | b; }},
    {"^", 2, [](uint64_t a, uint64_t b) { return a ^ b; }},
    {"&", 3, [](uint64_t a, uint64_t b) { return a & b; }},
    {"<<", 4, [](uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }},
    {">>", 4,
     [](uint64_t a, uint64_t b) { return uint64_t(int64_t(a) >> std::min<uint64_t>(b, 63)); }},
    {"+", 5, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) { return a * b; }},
};

/// After the first error the text is empty, so every loop ends and the error is kept.
class Parser {
public:
  explicit Parser(StringRef text) : rest(text) {}

  Expected<std::vector<Statement>> run() {
    while (peek() != '\0')
      parseStatement();
    if (!rest.empty())
      fail("a statement");
    if (!error.empty())
      return createStringError(error);
    return std::move(statements);
  }

private:
  void fail(const Twine &expected) {
    if (error.empty()) {
      raw_string_ostream message(error);
      message << "malformed PTX: expected " << expected;
      if (rest.empty()) {
        message << " at the end";
      } else {
        message << " before '";
        message.write_escaped(rest.take_front(20)) << "'";
      }
    }
    rest = "";
  }

  /// The next character after spaces and comments, or 0.
  char peek() {
    while (true) {
      rest = rest.ltrim();
      if (rest.starts_with("//"))
        rest = rest.split('\n').second;
      else if (rest.starts_with("/*") && rest.drop_front(2).contains("*/"))
        rest = rest.drop_front(2).split("*/").second;
      else
        return rest.empty() ? '\0' : rest.front();
    }
  }

  bool accept(StringRef symbol) { return peek() != '\0' && rest.consume_front(symbol); }

  void expect(StringRef symbol) {
    if (!accept(symbol))
      fail("'" + symbol + "'");
  }

  StringRef take(size_t length) {
    StringRef word = rest.take_front(length);
    rest = rest.drop_front(word.size());
    return word;
  }

  /// The `::` of a modifier such as `.shared::cta` belongs to the word.
  StringRef takeWord() {
    size_t length = 1;
    while (length < rest.size() &&
           (continuesName(rest[length]) || rest.substr(length).starts_with("::")))
      length += rest[length] == ':' ? 2 : 1;
    return take(length);
  }

  Operand parseName() {
    Operand operand;
    operand.negated = accept("!");
    if (startsName(peek()))
      operand.name = takeWord();
    else
      fail("a name");
    return operand;
  }

  uint64_t parseInteger(unsigned depth) {
    if (depth > deepestExpression)
      fail("an expression nested at most " + Twine(deepestExpression) + " deep");
    if (accept("-"))
      return -parseInteger(depth + 1);
    if (accept("~"))
      return ~parseInteger(depth + 1);
    if (accept("+"))
      return parseInteger(depth + 1);
    if (accept("(")) {
      uint64_t value = parseExpression(depth + 1);
      expect(")");
      return value;
    }
    if (accept("WARP_SZ"))
      return 32;
    uint64_t value = 0;
    if (!isDigit(peek()) || rest.consumeInteger(0, value))
      fail("an integer of at most 64 bits");
    rest.consume_front("U");
    return value;
  }

  uint64_t parseExpression(unsigned depth = 0, int lowestPrecedence = 0) {
    uint64_t value = parseInteger(depth);
    while (true) {
      const BinaryOperator *next = find_if(binaryOperators, [&](const BinaryOperator &candidate) {
        return candidate.precedence >= lowestPrecedence && accept(candidate.symbol);
      });
      if (next == std::end(binaryOperators))
        return value;
      value = next->apply(value, parseExpression(depth + 1, next->precedence + 1));
    }
  }

  Operand parseNumber() {
    Operand operand;
    StringRef digits = rest.ltrim('-');
    bool isSingle = digits.starts_with_insensitive("0f");
    if (isSingle || digits.starts_with_insensitive("0d")) {
      size_t length = isSingle ? 8 : 16;
      uint64_t sign = uint64_t{accept("-")} << (4 * length - 1);
      StringRef word = take(2 + length);
      if (word.size() != 2 + length || word.drop_front(2).getAsInteger(16, operand.bits))
        fail(Twine(length) + " hexadecimal digits");
      operand.kind = isSingle ? Operand::Kind::Single : Operand::Kind::Double;
      operand.bits ^= sign;
    } else if (StringRef after = digits.drop_while(isDigit);
               after.starts_with(".") || after.starts_with_insensitive("e")) {
      double value = 0;
      if (take(rest.find_first_not_of("0123456789.eE+-")).getAsDouble(value))
        fail("a number");
      operand.kind = Operand::Kind::Double;
      operand.bits = llvm::bit_cast<uint64_t>(value);
    } else {
      operand.kind = Operand::Kind::Integer;
      operand.bits = parseExpression();
    }
    return operand;
  }

  Operand parseScalar() {
    char next = peek();
    bool isName = next == '!' || (startsName(next) && !rest.starts_with("WARP_SZ"));
    return isName ? parseName() : parseNumber();
  }

  Operand parseOperand() {
    Operand operand;
    if (accept("[")) {
      if (startsName(peek()))
        operand = parseName();
      operand.kind = Operand::Kind::Address;
      operand.bits = !operand.name.empty() && peek() == ']' ? 0 : parseExpression();
      expect("]");
    } else if (accept("{")) {
      operand.kind = Operand::Kind::Vector;
      do
        operand.elements.push_back(parseScalar());
      while (accept(","));
      expect("}");
    } else if (Operand first = parseScalar(); accept("|")) {
      operand.kind = Operand::Kind::Pair;
      operand.elements = {first, parseName()};
    } else {
      operand = first;
    }
    return operand;
  }

  void parseRegisters() {
    Statement &statement = add(Statement::Kind::Registers);
    expect(".");
    statement.text = takeWord();
    do {
      Operand &name = statement.operands.emplace_back(parseName());
      if (accept("<")) {
        name.bits = parseInteger(0);
        if (name.bits > mostNumberedRegisters)
          fail("at most " + Twine(mostNumberedRegisters) + " registers");
        expect(">");
      }
    } while (accept(","));
    expect(";");
  }

  void parseInstructionOrLabel() {
    Statement &statement = add(Statement::Kind::Instruction);
    bool isGuarded = accept("@");
    if (isGuarded)
      statement.guard = parseName();
    if (!startsName(peek()))
      return fail("an instruction");
    statement.text = takeWord();
    if (!isGuarded && accept(":")) {
      statement.kind = Statement::Kind::Label;
      return;
    }
    // A modifier may stand apart from the instruction.
    while (peek() == '.' && rest.size() > 1 && isAlpha(rest[1]))
      statement.text = StringRef(statement.text.begin(), takeWord().end() - statement.text.begin());
    if (peek() != ';' && peek() != '\0') {
      do
        statement.operands.push_back(parseOperand());
      while (accept(","));
    }
    expect(";");
  }

  void parseStatement() {
    if (accept(";"))
      return;
    if (accept("{")) {
      add(Statement::Kind::OpenScope);
    } else if (accept("}")) {
      add(Statement::Kind::CloseScope);
    } else if (accept(".reg")) {
      parseRegisters();
    } else if (accept(".pragma")) {
      take(rest.find(';'));
      expect(";");
    } else if (peek() == '.') {
      error = "PTX directive '" + takeWord().take_front(40).str() + "' has no translation";
      rest = "";
    } else {
      parseInstructionOrLabel();
    }
  }

  Statement &add(Statement::Kind kind) {
    statements.emplace_back().kind = kind;
    return statements.back();
  }

  StringRef rest;
  std::string error;
  std::vector<Statement> statements;
};

} // namespace

Expected<std::vector<Statement>> parse(StringRef text) { return Parser(text).run(); }

} // namespace xvcc::ptx
