// A list in a form: rows are added from its `<template>` and removed, and their fields stay numbered from 0.

export default function rows(list) {
  const pattern = list.querySelector("template");
  const adder = list.querySelector("[data-add-row]");

  list.addEventListener("click", ({ target }) => {
    if (adder.contains(target)) {
      pattern.before(pattern.content.cloneNode(true));
      pattern.previousElementSibling.querySelector("[name]").focus();
    } else if (target.closest("[data-remove-row]")) {
      target.closest("[data-row]").remove();
      adder.focus();
    }
    list.querySelectorAll("[data-row]").forEach((row, place) => {
      for (const field of row.querySelectorAll("[name]")) field.name = field.name.replace(/\d+/, place);
    });
  });
}
