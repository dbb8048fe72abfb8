//! A plan within a journal, for `#[serde(with)]`.
//!
//! Serde's code for a plan is large and generic. Going through its JSON text keeps that code in this crate, which a
//! release build does not optimise.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::{RawValue, to_raw_value};

use crate::entries::Plan;

pub fn serialize<S: Serializer>(plan: &Plan, to: S) -> Result<S::Ok, S::Error> {
    to_json(plan).map_err(ser::Error::custom)?.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Plan, D::Error> {
    from_json(&Box::<RawValue>::deserialize(from)?).map_err(de::Error::custom)
}

fn to_json(plan: &Plan) -> serde_json::Result<Box<RawValue>> {
    to_raw_value(plan)
}

fn from_json(json: &RawValue) -> serde_json::Result<Plan> {
    serde_json::from_str(json.get())
}
