#pragma once

namespace circlide {

template <class Signature>
class Callback;

/// A borrowed lambda, valid for the call it is passed to. Tree walks take one, so each is compiled once.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <class Lambda>
  Callback(const Lambda& lambda)  // NOLINT(google-explicit-constructor): lambdas are written in place
      : lambda_(&lambda), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Lambda*>(target))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(lambda_, arguments...); }

 private:
  const void* lambda_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace circlide
