// clang's floating-point pragmas in device code. clang still parses each one and checks where it
// stands, but sees it with its strictest values, so that the IR stays free of fast-math flags:
//
//   #pragma clang fp reassociate(on) contract(fast)       reassociate(off) contract(off)
//   #pragma float_control(precise, off, push)             float_control(except, off, push)
#include "flags/frontend/Pragmas.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace xvcc {
namespace {

class ClangPragmaReader : public PPCallbacks {
public:
  ClangPragmaReader(Preprocessor &preprocessor, PolicyScopes &scopes)
      : preprocessor(preprocessor), scopes(scopes) {}

  void PragmaDirective(SourceLocation at, PragmaIntroducerKind) override {
    location = at;
    words.clear();
    setReading(true);
  }

  void see(Token &token) {
    if (isReading)
      read(token);
    // clang makes these tokens of the pragmas that it found well formed.
    else if (token.is(tok::annot_pragma_fp))
      applyClangFp();
    else if (token.is(tok::annot_pragma_fp_contract))
      applyContraction(words.back());
    else if (token.is(tok::annot_pragma_float_control))
      applyFloatControl();
  }

private:
  void setReading(bool reading) {
    isReading = reading;
    preprocessor.setPreprocessToken(reading);
    // Without this clang ignores float_control on a GPU.
    const_cast<LangOptions &>(preprocessor.getLangOpts()).ExpStrictFP =
        reading && !words.empty() && words.front() == "float_control";
  }

  bool mayBeFloatingPoint() const {
    if (words.front() == "clang")
      return words.size() == 1 || words[1] == "fp";
    if (words.front() == "STDC")
      return words.size() == 1 || words[1] == "FP_CONTRACT";
    return words.front() == "float_control";
  }

  void read(Token &token) {
    hideFromLaterWatchers(preprocessor);
    if (token.is(tok::identifier)) {
      words.push_back(token.getIdentifierInfo()->getName());
      if (mayBeFloatingPoint())
        token.setIdentifierInfo(preprocessor.getIdentifierInfo(strictestFor(words.back())));
    }
    setReading(token.isNot(tok::eod) && !words.empty() && mayBeFloatingPoint());
  }

  static StringRef strictestFor(StringRef word) {
    if (word == "on" || word == "fast")
      return "off";
    if (word == "ON" || word == "DEFAULT")
      return "OFF";
    // A GPU raises no floating-point exceptions.
    if (word == "strict" || word == "maytrap")
      return "ignore";
    return word == "precise" ? "except" : word;
  }

  void set(ArrayRef<Setting> settings, Policy values) {
    scopes.set(PolicyScopes::Clang, settings, values, describePlace(preprocessor, location));
  }

  void applyContraction(StringRef value) {
    set(Setting::Fmad, value == "DEFAULT"
                           ? scopes.filePolicy()
                           : Policy().with(Setting::Fmad, !value.equals_insensitive("off")));
  }

  /// One pragma makes a single token, however many options it has.
  void applyClangFp() {
    for (size_t index = 2; index + 1 < words.size(); index += 2) {
      StringRef option = words[index];
      StringRef value = words[index + 1];
      Setting setting = option == "reassociate" ? Setting::Reassociate : Setting::Reciprocal;
      if (option == "contract")
        applyContraction(value);
      else if (option == "reassociate" || option == "reciprocal")
        set(setting, Policy().with(setting, value == "on"));
    }
  }

  void applyFloatControl() {
    if (words.back() == "push")
      scopes.push(PolicyScopes::Clang);
    else if (words.back() == "pop")
      scopes.pop(PolicyScopes::Clang);
    if (words[1] != "precise")
      return;
    SmallVector<Setting> settings{Setting::PrecDiv,     Setting::NoNans,
                                  Setting::NoInfs,      Setting::NoSignedZeros,
                                  Setting::Reassociate, Setting::Reciprocal};
    Policy values;
    if (llvm::is_contained(words, "off"))
      for (Setting setting : settings)
        values = values.with(setting, setting != Setting::PrecDiv);
    set(settings, values);
  }

  Preprocessor &preprocessor;
  PolicyScopes &scopes;
  bool isReading = false;
  SourceLocation location;
  /// The identifiers of the last pragma, as they were written.
  SmallVector<StringRef> words;
};

} // namespace

void readClangPragmas(Preprocessor &preprocessor, PolicyScopes &scopes) {
  auto reader = std::make_unique<ClangPragmaReader>(preprocessor, scopes);
  watchTokens(preprocessor, [&reader = *reader](Token &token) { reader.see(token); });
  preprocessor.addPPCallbacks(std::move(reader));
}

} // namespace xvcc
