const LEFT_OUT_OF_JSON = ['data', 'element', 'image'];

/** A handle's fields are accessors, which neither `JSON.stringify` nor Node's `console.log` would show. */
export abstract class Inspectable {
  abstract readonly kind: string;

  toJSON(): Record<string, unknown> {
    const fields = Object.entries(fieldsOf(this)).filter(([name]) => !LEFT_OUT_OF_JSON.includes(name));
    return Object.fromEntries(
      fields.map(([name, value]) => [name, value === Infinity || value === -Infinity ? String(value) : value]),
    );
  }

  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return fieldsOf(this);
  }
}

function fieldsOf(handle: Inspectable): Record<string, unknown> {
  const fields: Record<string, unknown> = { ...handle };
  for (let level: object = handle; level !== Inspectable.prototype; level = Object.getPrototypeOf(level) as object) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if ('get' in descriptor) fields[name] = Reflect.get(handle, name);
    }
  }
  return fields;
}
