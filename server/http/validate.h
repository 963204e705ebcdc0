/* The refusals that a request's line and headers are enough for. */
#pragma once

#include "server/http/exchange.h"

/* Gives the exchange's call a problem, if there is one. */
void validate_request(Exchange *exchange);
