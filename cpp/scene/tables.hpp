#pragma once

#include <array>

#include "scene/body.hpp"

namespace circlide {

/// What can be written on a body. The first seven are the columns.
enum class Field : u8 {
  X,
  Y,
  Radius,
  VelocityX,
  VelocityY,
  Angle,
  AngularVelocity,
  Mass,
  GravityScale,
  RollingFriction,
  FixedRotation,
  Bullet,
  Damping,
  AngularDamping,
  Restitution,
  Friction,
  Layer,
  Sensor,
  Hollow,
  OneWay
};

/// What JavaScript fills its columns from, with a row for each ball or each rigid body. Between calls it says just what
/// the bodies do, so JavaScript can find a write to a column by comparing, and a body that sleeps is never read.
struct Table {
  static constexpr u32 kColumns = 7;

  double& at(Field field, u32 row) { return columns[static_cast<u32>(field)][row]; }

  void publish(const DynamicBody& body) {
    at(Field::Radius, body.row) = body.radius;
    publishMotion(body);
    publishTurning(body);
  }
  void publishMotion(const DynamicBody& body) {
    at(Field::X, body.row) = body.position.x;
    at(Field::Y, body.row) = body.position.y;
    at(Field::VelocityX, body.row) = body.velocity.x;
    at(Field::VelocityY, body.row) = body.velocity.y;
  }
  void prefetchMotions(u32 count) const {
    for (const Field field : {Field::X, Field::Y, Field::VelocityX, Field::VelocityY})
      columns[static_cast<u32>(field)].prefetchFor(count);
  }
  void publishTurning(const DynamicBody& body) {
    at(Field::Angle, body.row) = body.angle;
    at(Field::AngularVelocity, body.row) = body.angularVelocity;
  }

  void reserve(u32 rows) {
    for (Array<double>& column : columns) column.reserve(rows);
  }
  void resize(u32 rows) {
    reserve(rows);
    for (Array<double>& column : columns) column.resize(rows);
  }
  void removeAt(u32 row) {
    for (Array<double>& column : columns) column.removeAt(row);
  }

  std::array<Array<double>, kColumns> columns;
};

}  // namespace circlide
