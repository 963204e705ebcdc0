/* The checks that need only a request's line and headers, and so come before its body. */
#pragma once

#include "server/http/exchange.h"

/* Gives the exchange's call a problem, if there is one. */
void validate_request(Exchange *exchange);
